from rosters.armydata.library import EXAMPLE_FOLDER
from rosters.engine.audit import MOST_UNKNOWN, Finding, audit
from rosters.files.army_data import read_document, read_folder
from tests.armydata.samples import SYSTEM, catalogue_json


def findings(**changes):
    return audit([read_document(SYSTEM), read_document(catalogue_json(**changes))])


def test_the_example_army_is_clean():
    assert audit(read_folder(EXAMPLE_FOLDER)) == []


def test_dangling_links_are_counted_and_named():
    links = [{"name": name, "targetId": "0-0"} for name in ("Bow", "Axe", "Axe")]
    assert findings(entryLinks=[*links, {"name": "Pikeman", "targetId": "e-1"}]) == [
        Finding("dangling", "Links to units and options", 3, ["Pikes: Axe", "Pikes: Bow"])
    ]


def test_a_lost_id_is_told_from_a_new_word():
    conditions = [
        {"type": "atLeast", "scope": "unit-self", "field": "limit::c-1", "childId": "e-1"},
        {"type": "near", "scope": "sibling", "field": "selections", "childId": "dead-beef"},
    ]
    modifiers = [{"type": "modulo", "field": "dead-beef-max", "conditions": conditions}]
    found = findings(rules=[{"modifiers": modifiers, "glow": 1, "auras": [{"range": 6}]}])
    assert {(each.kind, each.what) for each in found} == {
        ("missing", "The childId of conditions"),
        ("missing", "The field of modifiers"),
        ("unknown", "Attribute “glow”"),
        ("unknown", "Element “auras”"),
        ("unknown", "Scope “sibling” in conditions"),
        ("unknown", "Type “modulo” in modifiers"),
        ("unknown", "Type “near” in conditions"),
    }


def test_a_flood_of_unknowns_is_counted_but_not_listed():
    found = findings(**{f"key{number}": 1 for number in range(500)})
    assert len(found) == MOST_UNKNOWN + 1
    assert sum(each.count for each in found) == 500
