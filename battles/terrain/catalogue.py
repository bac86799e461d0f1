"""The theatres' kinds of terrain, and their way of drawing it."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, Protocol, cast

from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.theatres.base import theatres


class Catalogue(Protocol):
    """The module that a theatre names as its `terrain_catalogue`."""

    KINDS: dict[str, str]
    KINDS_WITH_LEVELS: Sequence[str]

    def layout_svg(self, table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str: ...

    def key_svg(self, pieces: Sequence[Piece], width: float) -> str: ...

    def example_shelf(self) -> Iterable[dict[str, Any]]:
        """For the demo: the fields of `OwnedTerrain`."""

    def example_layouts(self) -> Iterable[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
        """For the demo: a key, a name, a table and its pieces."""


def catalogue_of(theatre: str) -> Catalogue:
    return cast(Catalogue, import_module(theatres()[theatre].terrain_catalogue))


def kinds() -> dict[str, str]:
    """Names by slug. A player's shelf serves every theatre."""
    return {slug: name for each in theatres() for slug, name in catalogue_of(each).KINDS.items()}


def kind_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """Grouped under the names of the theatres that use them."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for kind, name in kinds().items():
        users = [t.name for slug, t in theatres().items() if kind in catalogue_of(slug).KINDS]
        groups.setdefault(", ".join(users), []).append((kind, name))
    return list(groups.items())


def has_levels(kind: str) -> bool:
    return any(kind in catalogue_of(each).KINDS_WITH_LEVELS for each in theatres())
