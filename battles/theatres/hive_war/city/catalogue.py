"""What the pages for owned terrain and saved layouts ask of this theatre."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from battles.table.geometry import Size
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.table.svg import table_svg
from battles.theatres.hive_war import terrain
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.drawing import legend_svg, terrain_layers
from battles.theatres.hive_war.city.generate import generate_city

KINDS = terrain.KINDS
KINDS_WITH_LEVELS = (terrain.RUIN, terrain.BUILDING)
EXAMPLE_SHELF = (
    Owned("Example basilica", terrain.RUIN, 12, 10, levels=4),
    Owned("Example foundry", terrain.RUIN, 12, 8, levels=2, count=2),
    Owned("Example hab", terrain.RUIN, 9, 7, levels=2, count=4),
    Owned("Example corner", terrain.RUIN, 6, 6, levels=1, count=4),
    Owned("Example bunker", terrain.BUILDING, 7, 5, levels=1, count=2),
    Owned("Example heap", terrain.RUBBLE, 7, 5, count=6),
    Owned("Example road", terrain.STREET, 12, 4, count=12),
    Owned("Example wall", "barricade", 4, 1, count=4),
)
EXAMPLE_LAYOUTS = (
    ("minster", "Example: Minster Square", Brief(mission="the-vital-ground", density="rubble")),
    ("warrens", "Example: The Warrens", Brief(density="inferno", table=(48, 48))),
)


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return table_svg(table, terrain_layers(pieces), title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    return legend_svg(pieces, width=width)


def example_shelf() -> Iterator[dict[str, Any]]:
    return map(asdict, EXAMPLE_SHELF)


def example_layouts() -> Iterator[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    for key, name, brief in EXAMPLE_LAYOUTS:
        yield key, name, brief.table, generate_city(brief, key)
