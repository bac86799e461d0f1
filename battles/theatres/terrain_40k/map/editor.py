"""This theatre's part of the map editor."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest

from battles.maps.editor import Kind, MapEditor, Remarks, Shelf
from battles.models import Battle
from battles.table.chance import Chance
from battles.table.pieces import Piece
from battles.table.svg import Layer
from battles.theatres.terrain_40k import areas, drawing, stock
from battles.theatres.terrain_40k.advice import table_problems
from battles.theatres.terrain_40k.areas import AREA, DENSE, EXPOSED, KINDS, LIGHT, areas_of
from battles.theatres.terrain_40k.generate import generate
from battles.theatres.terrain_40k.models import Setup
from battles.visibility import BattleView, view_of
from rulesdata.problems import Problem

TALLEST = 99
SIZES = {EXPOSED: (4, 3), LIGHT: (5, 1), DENSE: (6, 4)}
PLACES = ("ash", "basilica", "depot", "foundry", "gate", "plaza", "quarry", "refinery", "shrine")


class Height(forms.IntegerField):
    """Empty on the page, and 0 in store, until the players measure it."""

    def __init__(self) -> None:
        super().__init__(label="Height", min_value=0, max_value=TALLEST, required=False)

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)

    def prepare_value(self, value: Any) -> Any:
        return value or None


class Editor(MapEditor):
    template = "battles/terrain_40k/map.html"
    noun = "table"
    setup = Setup
    seed_needs = "size and choice of terrain"
    kinds = {
        AREA: Kind(KINDS[AREA], (10, 6), is_numbered=True, is_ground=True),
        **{k: Kind(KINDS[k], size, fields={"rating": Height()}) for k, size in SIZES.items()},
    }

    def title_of(self, piece: Piece) -> str:
        return areas.title_of(piece)

    def draw(self, view: BattleView, extra: Iterable[Layer], role: str) -> str:
        return drawing.map_svg(view.table, view.pieces, over=extra, role=role)

    def key(self, view: BattleView) -> str:
        return drawing.key_svg(view.pieces)

    def caption(self, view: BattleView) -> str:
        return 'A table of {}" × {}", ruled every 12".'.format(*view.table)

    def problems(self, view: BattleView) -> list[Problem]:
        return table_problems(view.table, view.pieces)

    def placed(self, view: BattleView, piece: Piece) -> Piece:
        return stock.placed(view.table, piece, view.pieces)

    def carried(self, battle: Battle, before: Piece, after: Piece) -> Iterator[Piece]:
        """Resizing shifts a boundary's centre too, but should leave its features alone."""
        is_resized = (before.width, before.depth) != (after.width, after.depth)
        if before.kind != AREA or is_resized or before.outline == after.outline:
            return
        view = view_of(battle)
        for area in areas_of(view.pieces):
            for feature in area.features if area.piece.id == before.id else ():
                moved = areas.carried(feature, before, after)
                # A centre off the table could be neither picked up nor saved in a layout.
                x, y = (
                    min(max(v, 0), most) for v, most in zip(moved.centre, view.table, strict=True)
                )
                yield replace(moved, x=x, y=y)

    def listed(self, view: BattleView) -> Iterator[tuple[Piece, Remarks]]:
        for area in areas_of(view.pieces):
            if not area.is_lone:
                yield area.piece, Remarks()
            for feature in area.features:
                height = f'{feature.rating}" high, ' if feature.rating else ""
                yield feature, Remarks(note=f"{height}in Area {area.number}")

    def context(
        self, request: HttpRequest, view: BattleView, chosen: Piece | None
    ) -> dict[str, Any]:
        every = areas_of(view.pieces)
        home = next((area for area in every if chosen in (area.piece, *area.features)), None)
        return {"areas": every, "chosen_area": home}

    def generate(self, view: BattleView, seed: str, shelf: Shelf | None) -> Iterable[Piece]:
        return generate(view.table, seed, shelf)

    def seed_from(self, entropy: str) -> str:
        chance = Chance(entropy)
        return f"{chance.one_of(PLACES)}-{chance.whole(10_000, 99_999)}"


editor = Editor()
