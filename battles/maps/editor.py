"""What the map's pages ask of a theatre."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.utils.module_loading import import_string

from battles.deleted import not_found_if_deleted
from battles.models import Battle
from battles.services.acting import Act
from battles.table.geometry import Point, Size
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.table.svg import Layer
from battles.theatres.base import theatres
from battles.visibility import BattleView
from hivewar_site.writes import Refused
from rulesdata.problems import Problem

Shelf = Sequence[Owned]


@dataclass(frozen=True)
class Kind:
    name: str
    size: Size
    """What a new piece starts at, which is no rule's figure."""
    levels: int | None = None
    """The upper levels that it starts with; None if it can have none."""
    is_numbered: bool = False
    is_ground: bool = False
    """Other pieces stand on it, so they are picked up first."""
    is_offered: bool = True
    """If not, another of the theatre's pages adds it, and the map only moves it."""
    fields: Mapping[str, forms.Field] = field(default_factory=dict)
    """More for its form, by the name of a `Piece`'s attribute."""


@dataclass(frozen=True)
class Snap:
    """In inches and degrees: the steps of a drag, and of a key press."""

    step: float = 0.25
    turn: int = 5
    key_step: float = 0.5
    key_turn: int = 15
    is_square: bool = False
    """Pieces take only right angles, and move by whole steps from where they stand."""


@dataclass(frozen=True)
class Remarks:
    """What the list of pieces says of one, beside its size and place."""

    tags: Sequence[tuple[str, str]] = ()
    """Each a CSS class and its words."""
    note: str = ""


class MapEditor(ABC):
    """A theatre names its instance as `map_editor`."""

    template: str
    """Extends battles/maps/terrain.html."""
    kinds: Mapping[str, Kind]
    noun: str = "map"
    """What a table of its terrain is called."""
    snap = Snap()
    setup: Any = None
    """For a theatre with a generator: its model that has a `battle` and a `seed`."""
    seed_needs = ""
    """What must be the same for a seed to give the same map."""

    @abstractmethod
    def title_of(self, piece: Piece) -> str: ...

    @abstractmethod
    def draw(self, view: BattleView, extra: Iterable[Layer], role: str) -> str:
        """The table as it stands, under `extra`, with each piece in a `<g data-piece="ID">`."""

    @abstractmethod
    def caption(self, view: BattleView) -> str: ...

    @abstractmethod
    def problems(self, view: BattleView) -> Sequence[Problem]:
        """Its advice. A problem whose subject is a piece's id is flagged on that piece."""

    @abstractmethod
    def placed(self, view: BattleView, piece: Piece) -> Piece:
        """A new piece, moved to where there is room for it."""

    def carried(self, battle: Battle, before: Piece, after: Piece) -> Iterable[Piece]:
        """Other pieces that go along with a change to one, each in its new place."""
        return ()

    def key(self, view: BattleView) -> str:
        """An SVG that says what the marks on the map mean."""
        return ""

    def listed(self, view: BattleView) -> Iterable[tuple[Piece, Remarks]]:
        """The pieces as they stand."""
        return ((piece, Remarks()) for piece in view.pieces)

    def context(
        self, request: HttpRequest, view: BattleView, chosen: Piece | None
    ) -> dict[str, Any]:
        """What its own panels need."""
        return {}

    def markers(self, view: BattleView) -> Sequence[Piece]:
        """What is dragged but never turned, resized or removed; drawn as `<g data-marker="N">`.

        Each one's `version` must change when it moves.
        """
        return ()

    def move_marker(self, act: Act, marker: Piece, to: Point | None) -> None:
        """With None, put it back where it started."""
        raise Refused("That marker cannot be moved.")

    def generate(self, view: BattleView, seed: str, shelf: Shelf | None) -> Iterable[Piece]:
        """From only the pieces on `shelf`, if there is one. Raises CannotFit when it cannot."""
        raise Refused("This theatre has no generator.")

    def seed_from(self, entropy: str) -> str:
        return entropy[:8].lower()

    def seed_of(self, battle: Battle) -> str:
        with not_found_if_deleted(battle):
            return self.setup.objects.get(battle=battle).seed if self.setup else ""

    def keep_seed(self, battle: Battle, seed: str) -> None:
        if self.setup:
            self.setup.objects.filter(battle=battle).update(seed=seed)


def editor_of(battle: Battle) -> MapEditor:
    return cast(MapEditor, import_string(theatres()[battle.theatre].map_editor))
