from rulesdata.reference.shelf import references
from rulesdata.schema import Pack


def pack_of(theatre: str) -> Pack:
    if found := references().get(theatre):
        return found.pack
    return Pack(slug=theatre, name=theatre, game="", sections={}, rules={}, tables={}, rulings={})
