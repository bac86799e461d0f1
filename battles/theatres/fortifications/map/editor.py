"""This theatre's part of the map editor. The planner adds structures, and the map moves them."""

from collections.abc import Iterable, Iterator

from battles.freeplay.maps import PlainEditor
from battles.maps.editor import Kind, Remarks
from battles.table.pieces import Piece, gap
from battles.table.svg import Layer
from battles.theatres.fortifications.map import drawing
from battles.theatres.fortifications.play.works import Works
from battles.visibility import BattleView
from rulesdata.fortifications.structures import KINDS, blank_datafax, joined_pairs
from rulesdata.problems import Problem, Severity

TOUCHING = 0.5
"""Inches: how near two pieces must be drawn to pass for joined."""
KEY_WIDTH = 250


def _structure(slug: str) -> Kind:
    blank = blank_datafax(slug)
    return Kind(drawing.NAMES[slug], (blank.width, blank.depth), is_offered=False)


def _destroyed(view: BattleView) -> set[str]:
    return Works.after(view.game, view.game.turn).destroyed() if view.in_play else set()


class Editor(PlainEditor):
    template = "battles/fortifications/planner/map.html"
    kinds = {
        drawing.SCENERY: Kind(drawing.NAMES[drawing.SCENERY], (6, 6), is_ground=True),
        **{slug: _structure(slug) for slug in KINDS},
    }

    def title_of(self, piece: Piece) -> str:
        return f"{piece.name or drawing.NAMES[piece.kind]} {piece.number or ''}".strip()

    def layers(self, view: BattleView) -> Iterable[Layer]:
        return drawing.layers(view.pieces, view.details.structures, _destroyed(view))

    def key(self, view: BattleView) -> str:
        return drawing.key_svg(view.pieces, KEY_WIDTH)

    def listed(self, view: BattleView) -> Iterator[tuple[Piece, Remarks]]:
        owners = {each.id: view.side(each.side).name for each in view.details.structures}
        destroyed = _destroyed(view)
        for piece in view.pieces:
            tags = [("breach", "Destroyed")] if piece.id in destroyed else []
            yield piece, Remarks(tags, owners.get(piece.id, ""))

    def problems(self, view: BattleView) -> list[Problem]:
        structures, pieces = view.details.structures, {each.id: each for each in view.pieces}
        said = [
            ("unplaced", f"{each.title} is not on the map. Put it back from Defences.", each.id)
            for each in structures
            if each.id not in pieces
        ]
        owned = {each.id for each in structures}
        said += [
            (
                "unowned",
                f"{self.title_of(each)} is nobody's, so it is only scenery.",
                each.id,
            )
            for each in view.pieces
            if each.kind != drawing.SCENERY and each.id not in owned
        ]
        for one, other in joined_pairs(structures):
            if one.id in pieces and other.id in pieces:
                apart = gap(pieces[one.id].outline, pieces[other.id].outline)
                if apart > TOUCHING:
                    words = f'{one.title} joins {other.title}, but is {apart:.1f}" from it.'
                    said.append(("joined-apart", words, one.id))
        return [Problem(code, Severity.WARNING, words, subject) for code, words, subject in said]


editor = Editor()
