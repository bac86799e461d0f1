"""The pieces that a typed result can tick as fallen, and a small map to find them on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.safestring import mark_safe

from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import snug_box
from battles.terrain.catalogue import catalogue_of
from battles.theatres.base import Theatre

MAP_SIDE = 280


@dataclass(frozen=True)
class Ruins:
    titles: dict[str, str] = field(default_factory=dict)
    """By piece id."""
    svg: str = ""

    def unoffered(self, fallen: Sequence[str]) -> list[str]:
        """What the tracker saw fall but has no tick, such as a wrecked building. It stays down."""
        return [key for key in fallen if key not in self.titles]

    def named(self, fallen: Sequence[str]) -> list[str]:
        return [title for key, title in self.titles.items() if key in fallen]


def ruins_of(theatre: Theatre, pieces: Sequence[Piece], table: Size) -> Ruins:
    if not (titles := theatre.campaigning.can_fall(pieces)):
        return Ruins()
    box = snug_box(table, MAP_SIDE)
    svg = catalogue_of(theatre.slug).layout_svg(table, pieces, "The table, ruins numbered", box)
    return Ruins(titles, mark_safe(svg))
