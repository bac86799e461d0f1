"""Invented armies: two built as an imported file's tree would be, and one on army data."""

import re
import tomllib
from decimal import Decimal
from importlib.resources import files
from typing import Any

from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet
from rosters.builder.example import built_example
from rosters.services import create_roster
from rosters.sheet import roster_sheet
from rosters.source.document import Details, Source
from rosters.source.resolve import resolve
from rosters.source.saved import (
    Category,
    Characteristic,
    Cost,
    SavedForce,
    SavedProfile,
    SavedRoster,
    SavedRule,
    SavedSelection,
)
from rulesdata.army import Army
from rulesdata.army_checks import army_rules

ORDER = 10
ARMIES = ("wardens", "reavers")
BUILT = "built"
BORROWED_RULE = "One of the game's own rules. An imported roster shows its text here."
BORROWED_TRAIT = "One of the game's own Traits."

Table = dict[str, Any]


def load(player: Player) -> None:
    for key, source in _sources().items():
        if not player.rosters.filter(example=key).exists():
            create_roster(owner=player, source=source, example=key)
    if not player.rosters.filter(example=BUILT).exists():
        create_roster(owner=player, source=built_example(), example=BUILT)


def example_armies() -> list[Army]:
    """The same every time, unit ids too."""
    return [resolve(source) for source in _sources().values()]


def sheets() -> dict[str, Sheet]:
    army = example_armies()[0]
    return {"roster": roster_sheet(army), "roster-glossary": roster_sheet(army, glossary=True)}


def _sources() -> dict[str, Source]:
    book = tomllib.loads((files("rosters") / "examples.toml").read_text(encoding="utf-8"))
    return {key: _source(book, key) for key in ARMIES}


def _source(book: Table, key: str) -> Source:
    army = book[key]
    names = {"primary": army_rules().primary.name, "auxiliary": army["auxiliary_name"]}
    forces = tuple(
        SavedForce(
            name=name,
            selections=tuple(
                _unit(book, unit, f"{key}-{part}-{index}") for index, unit in enumerate(army[part])
            ),
        )
        for part, name in names.items()
    )
    details = Details(army["name"], army["faction"], army["allegiance"], army["limit"])
    return Source(details, SavedRoster(name=army["name"], points_type="pts", forces=forces))


def _unit(book: Table, unit: Table, unit_id: str) -> SavedSelection:
    models = (
        _part(book, name, "model", number, *(_part(book, each, "upgrade", number) for each in gear))
        for number, name, *gear in unit["models"]
    )
    return SavedSelection(
        unit_id=unit_id,
        name=unit["name"],
        type="unit",
        costs=(Cost("pts", "pts", Decimal(unit["points"])),),
        categories=(Category(unit["role"], primary=True),),
        profiles=tuple(_trait(name) for name in unit.get("traits", [])),
        rules=_rules(book, unit.get("rules", [])),
        selections=tuple(models),
    )


def _trait(name: str) -> SavedProfile:
    return SavedProfile(name, "Traits", (Characteristic("Description", BORROWED_TRAIT),))


def _part(book: Table, name: str, kind: str, number: int, *gear: SavedSelection) -> SavedSelection:
    table = next(table for table, rows in book["profiles"].items() if name in rows)
    line = dict(
        zip(book["columns"][table], book["profiles"][table][name].split(" | "), strict=True)
    )
    profile = SavedProfile(name, table, tuple(Characteristic(*pair) for pair in line.items()))
    rules = _rules(book, re.findall(r"\w[^,]*", line.get("Special Rules", "")))
    return SavedSelection(
        name=name, type=kind, number=number, profiles=(profile,), rules=rules, selections=gear
    )


def _rules(book: Table, names: list[str]) -> tuple[SavedRule, ...]:
    return tuple(SavedRule(name, book["rules"].get(name, BORROWED_RULE)) for name in names)
