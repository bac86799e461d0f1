"""Helpers for "export and import again gives the same army"."""

from dataclasses import replace
from decimal import Decimal

from rosters.files import read_source
from rosters.files.export import as_saved, write_json, write_ros, write_rosz, write_text
from rosters.source import edits
from rosters.source.document import Details, UnitFields, new_unit_id
from rosters.source.resolve import entries, resolve

WRITERS = (write_rosz, write_ros, write_json)
AWKWARD = [
    "Line Squad", "10 Brothers", "Total", "Troops", "Name: Ælfric", "Squad (20 pts)", "# 1",
    "<b>&amp;</b>", 'a,"b', 'c", d', "unit, points", "• x2", "Железо 鉄", "3× Gun - 5", "**", "a|b",
]  # fmt: skip
_CHOICES = {
    "name": AWKWARD,
    "role": ["", "Elites", "Support - Guns Only", "<Mine>"],
    "points": [Decimal(0), Decimal("12.5"), Decimal(95), Decimal(1200)],
    "models": [1, 3, 20],
    "wounds": [None, 1, 7],
    "type_line": ["", "Walker", "Infantry (Heavy, Light)"],
    "bulky": [None, 2],
    "line": [None, 1],
    "keywords": [(), ("Deep Strike", "Bulky (4)")],
    "notes": ["", "Two\n\nlines - 20 pts", *AWKWARD],
}


def without_ids(army):
    def plain(detachment):
        units = tuple(replace(unit, id="") for unit in detachment.units)
        inner = tuple(map(plain, detachment.detachments))
        return replace(detachment, units=units, detachments=inner)

    return replace(army, detachments=tuple(map(plain, army.detachments)))


def assert_survives(source, writers=WRITERS):
    army, saved = resolve(source), as_saved(source)
    assert saved.points_in(saved.costs) == army.points
    for write in writers:
        again = read_source(write(saved))
        assert without_ids(resolve(again)) == without_ids(army), write.__name__
        assert not {each.code for each in again.report} & {"file-total", "not-understood"}


def assert_text_survives(army):
    again = read_source(write_text(army).encode())
    read = resolve(again)

    def lines(units):
        return [(unit.name.replace("·", "•"), unit.models, unit.points) for unit in units]

    assert lines(each for each in read.units if each.name != "Detachment options") == lines(
        army.units
    )
    assert (read.points, read.points_limit) == (army.points, army.points_limit)
    assert not again.report


def edited(source, random, steps):
    """`source` after some edits of every kind that the editor offers."""
    places = [each.name for each in resolve(source).all_detachments()] + ["", "Reserve 2"]
    choices = {**_CHOICES, "detachment": places}

    def changed(fields):
        names = random.sample(sorted(choices), random.randint(1, 5))
        return replace(fields, **{name: random.choice(choices[name]) for name in names})

    for _ in range(steps):
        found = list(entries(source).values())
        act = random.choice(["type", "edit", "edit", "copy", "remove", "details"])
        if act == "type" or not found:
            unit = (new_unit_id(), changed(UnitFields("Typed")))
            source = replace(source, typed=(*source.typed, unit))
            continue
        entry = random.choice(found)
        if act == "edit":
            source = edits.with_unit(source, entry, changed(entry.fields))
        elif act == "copy":
            source = edits.with_copy(source, entry, new_unit_id())
        elif act == "remove" and len(resolve(source).units) > 1:
            source = edits.with_removed(source, entry.unit.id, removed=True)
        elif act == "details":
            words = (random.choice(each) for each in (AWKWARD, ["", *AWKWARD], ["", "Traitor"]))
            source = replace(source, details=Details(*words, random.choice([None, 1500])))
    return source
