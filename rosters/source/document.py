"""The source of a roster: the file's tree, and everything that the player did beside it."""

import secrets
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from rosters.source.saved import SavedRoster, SavedSelection
from rulesdata.army import Points
from rulesdata.problems import Problem, Waiver

FORMAT = 1
MAX_NAME = 120
MAX_NOTES = 2_000
MAX_POINTS = 1_000_000
MAX_MODELS = 500
MAX_UNITS = 1_000


@dataclass(frozen=True)
class Details:
    name: str
    faction: str = ""
    allegiance: str = ""
    points_limit: int | None = None


@dataclass(frozen=True)
class UnitFields:
    """All that a player can type about a unit."""

    name: str
    role: str = ""
    points: Points = Decimal(0)
    models: int = 1
    wounds: int | None = None
    """Of each model; None if unknown, or if they differ."""
    type_line: str = ""
    bulky: int | None = None
    line: int | None = None
    keywords: tuple[str, ...] = ()
    notes: str = ""
    detachment: str = ""


UnitField = Literal[
    "name", "role", "points", "models", "wounds", "type_line",
    "bulky", "line", "keywords", "notes", "detachment",
]  # fmt: skip


@dataclass(frozen=True)
class Override:
    """Only the `changed` fields count, so the rest follow the file when it is imported again."""

    changed: tuple[UnitField, ...]
    values: UnitFields


@dataclass(frozen=True)
class Source:
    details: Details
    file: SavedRoster | None = None
    data_set: str = ""
    """The digest of the army data that writes `file`; empty while `file` is as imported."""
    former_paths: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By line id, the entry ids that it had before a set of army data matched it to another."""
    problems: tuple[Problem, ...] = ()
    """What that data says is wrong, written afresh with `file`."""
    report: tuple[Problem, ...] = ()
    """What the latest import had to say."""
    overrides: dict[str, Override] = field(default_factory=dict)
    typed: tuple[tuple[str, UnitFields], ...] = ()
    """Pairs of id and fields, as a database may reorder a JSON object's keys."""
    copies: tuple[tuple[str, SavedSelection], ...] = ()
    """Imported units that were copied here, each with its detachment's name."""
    removed: tuple[str, ...] = ()
    """Ids of units that are out of the army, and can be put back."""
    waivers: tuple[Waiver, ...] = ()


def new_unit_id() -> str:
    # Random, not counted: after a restore, a counter would hand an old id to a new unit.
    return secrets.token_hex(6)
