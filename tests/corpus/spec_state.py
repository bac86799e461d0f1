"""Holds an exported tree and the engine's findings against a spec's `expectedState`."""

from decimal import Decimal

PAIRED_BY = {
    "costs": ("typeId", "name"),
    "costLimits": ("typeId", "name"),
    "profiles": ("name",),
    "rules": ("name",),
    "characteristics": ("name",),
    "categories": ("entryId", "name"),
    "publications": ("id", "name"),
}
ERROR_KEYS = ("errors", "errorsContain", "errorCount")


def compare_state(expected, saved, settled):
    actual = State(settled.state).roster(saved)
    rest = {key: value for key, value in expected.items() if key not in (*ERROR_KEYS, "engines")}
    errors = [error_of(each) for each in settled.findings if each.is_breach]
    return [*differences(rest, actual, "roster"), *error_differences(expected, errors)]


class State:
    def __init__(self, state):
        self.state, self.data = state, state.data

    def roster(self, saved):
        return {
            "name": saved.name,
            "gameSystemId": saved.game_id,
            "gameSystemName": saved.game_name,
            "forceCount": len(saved.forces),
            "selectionCount": sum(len(force.selections) for force in saved.forces),
            "costs": self.costs(saved.costs),
            "costCount": len(saved.costs),
            "costLimits": self.costs(saved.cost_limits),
            "costLimitCount": len(saved.cost_limits),
            "forces": [self.force(each) for each in saved.forces],
        }

    def costs(self, costs):
        return [
            {
                "typeId": cost.type_id,
                "name": cost.name,
                "value": cost.value,
                "hidden": self.data.cost_types.get(cost.type_id, {}).get("hidden", "false"),
            }
            for cost in costs
        ]

    def force(self, saved):
        return {
            **self.line(saved),
            "catalogueId": saved.catalogue_id,
            "catalogueName": saved.catalogue_name,
            "selections": [self.selection(each) for each in saved.selections],
            "selectionCount": len(saved.selections),
            "childForces": [self.force(each) for each in saved.forces],
            "childForceCount": len(saved.forces),
            "categoryCount": len(saved.categories),
            "publications": [{"id": id, "name": name} for id, name in saved.publications],
            "availableEntryCount": len(self.state.build.find(saved.id).menu.choices),
        }

    def selection(self, saved):
        return {
            **self.line(saved),
            "type": saved.type,
            "number": saved.number,
            "entryGroupId": saved.entry_group_id,
            "publicationName": self.data.publications.get(saved.extra.get("publicationId"), ""),
            "costs": self.costs(saved.costs),
            "children": [self.selection(each) for each in saved.selections],
            "childCount": len(saved.selections),
        }

    def line(self, saved):
        return {
            **saved.extra,
            **self.infos(saved),
            "name": saved.name,
            "entryId": saved.entry_id,
            "hidden": str(self.state.hidden(self.state.build.find(saved.id))).lower(),
            "customName": saved.custom_name,
            "customNotes": saved.custom_notes,
            "categories": [
                {
                    **each.extra,
                    **self.infos(each),
                    "entryId": each.entry_id,
                    "name": each.name,
                    "primary": str(each.primary).lower(),
                }
                for each in saved.categories
            ],
        }

    def infos(self, saved):
        rules = [{**self.info(each), "description": each.description} for each in saved.rules]
        profiles = [
            {
                **self.info(profile),
                "typeId": profile.type_id,
                "typeName": profile.type_name,
                "characteristics": [
                    {"name": each.name, "typeId": each.type_id, "value": each.text}
                    for each in profile.characteristics
                ],
            }
            for profile in saved.profiles
        ]
        return {"rules": rules, "profiles": profiles}

    def info(self, saved):
        return {**saved.extra, "name": saved.name, "hidden": str(saved.hidden).lower()}


def differences(expected, actual, where, key=""):
    if key in ("forces", "childForces", "selections", "children", "profiles", "rules"):
        expected = {"hidden": "false", **expected}
    for name, wanted in expected.items():
        found = actual.get(name, "")
        if isinstance(wanted, list):
            yield from list_differences(wanted, found, f"{where}.{name}", name)
        elif (Decimal(wanted) if isinstance(found, int | Decimal) else wanted) != found:
            yield f"{where}.{name} is {found!r}, not {wanted!r}"


def list_differences(expected, actual, where, key):
    if len(expected) != len(actual) and key != "characteristics":
        yield f"{where} has {[each.get('name') for each in actual]}, not {len(expected)} items"
        return
    for index, wanted in enumerate(expected):
        by = next((name for name in PAIRED_BY.get(key, ()) if name in wanted), None)
        found = next((each for each in actual if by and each[by] == wanted[by]), None)
        if found is None and index >= len(actual):
            yield f"{where} lacks {wanted}"
        else:
            yield from differences(wanted, found or actual[index], f"{where}[{index}]", key)


def error_of(finding):
    """The suite's names for an error: what it is on, and what it is from."""
    subject, measure = finding.subject, finding.measure
    if finding.kind == "cost-limit":
        return "roster", "", f"costLimits/{finding.text}"
    source = f"{subject.entry.id}/{finding.kind}"
    if measure:
        source = f"{measure.constraint.written_on}/{measure.constraint.id}"
    owner = subject if subject.kind == "category" else finding.place
    if measure and (measure.constraint.field == "forces" or subject.kind == "force"):
        owner = measure.scope
    elif finding.kind == "min" and subject.kind == "selection":
        owner = measure.scope
        if measure.constraint.scope == "parent" and owner.kind == "force" and subject.primary:
            return "category", subject.primary, source
    return owner.kind, owner.entry.id, source


def error_differences(expected, errors):
    wanted = expected.get("errors", expected.get("errorsContain", []))
    left = list(errors)
    for error in wanted:
        kind, _, owner = error["on"].partition(" ")
        alike = [e for e in left if e[0] == kind and owner in ("", e[1]) and e[2] == error["from"]]
        if alike:
            left.remove(alike[0])
        else:
            yield f"no error {error} among {errors}"
    if "errorCount" in expected and int(expected["errorCount"]) != len(errors):
        yield f"the errors are {errors}, not {expected['errorCount']}"
    elif left and ("errors" in expected or not expected.keys() & set(ERROR_KEYS)):
        yield f"unexpected errors {left}"
