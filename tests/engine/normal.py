"""Army data written as Python or YAML, turned into the normal form that the engine reads."""


def normal(value):
    if isinstance(value, dict):
        return {key: normal(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [normal(each) for each in value]
    return str(value).lower() if isinstance(value, bool) else str(value)
