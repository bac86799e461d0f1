"""This theatre's part of the map editor."""

from collections.abc import Iterable, Iterator, Sequence

from django import forms

from battles.freeplay.maps import PlainEditor
from battles.maps.editor import Kind, Remarks
from battles.table.pieces import Piece
from battles.table.svg import Layer
from battles.theatres.hostile_battlefields.brief import REACTORS, Brief
from battles.theatres.hostile_battlefields.map.catalogue import GROUND, KINDS, footprints
from battles.visibility import BattleView
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.phrases import counted
from rulesdata.problems import Problem, Severity

HEIGHT = forms.IntegerField(
    label="Height",
    required=False,
    min_value=0,
    max_value=99,
)
NEEDS = {"reactor": REACTORS, "reservoir": "plasma-offrun"}


class Editor(PlainEditor):
    template = "battles/hostile_battlefields/map.html"
    kinds = {
        slug: Kind(
            name,
            (9, 6) if slug in GROUND else (6, 6),
            is_numbered=True,
            is_ground=slug in GROUND,
            fields={"rating": HEIGHT} if slug == "reactor" else {},
        )
        for slug, name in KINDS.items()
    }

    def layers(self, view: BattleView) -> Iterable[Layer]:
        return footprints(view.pieces)

    def listed(self, view: BattleView) -> Iterable[tuple[Piece, Remarks]]:
        return ((p, Remarks(note=f"Scale {p.rating}" if p.rating else "")) for p in view.pieces)

    def problems(self, view: BattleView) -> Sequence[Problem]:
        return [Problem(code, Severity.WARNING, words) for code, words in _advice(view.details)]


def _advice(brief: Brief) -> Iterator[tuple[str, str]]:
    kinds = [piece.kind for piece in brief.pieces]
    for kind, slug in NEEDS.items():
        if kind in kinds and slug not in brief.effects:
            name = pack().effects[slug].name
            yield "effect-unused", f"{name} is not in use, so no {KINDS[kind]} has special rules."
    wanted, placed = sum(number for _, number in brief.reactors), kinds.count("reactor")
    if len(brief.reactors) == len(brief.sides) and placed != wanted:
        rolled = counted(wanted, "reactor building")
        yield "reactors", f"The players rolled {rolled}, and the map has {placed}."


editor = Editor()
