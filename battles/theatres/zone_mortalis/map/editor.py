"""Zone Mortalis's part of the map editor."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpRequest

from battles.maps.editor import Kind, MapEditor, Remarks, Shelf, Snap
from battles.services.acting import Act
from battles.table.chance import Chance
from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.table.svg import Layer
from battles.theatres.zone_mortalis.board import kinds
from battles.theatres.zone_mortalis.board.checks import board_problems
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.board.marks import DoorLook, Pin
from battles.theatres.zone_mortalis.board.placing import MARKER_RADIUS
from battles.theatres.zone_mortalis.map import new_piece, services
from battles.theatres.zone_mortalis.map.forms import DoorsForm, Rating
from battles.theatres.zone_mortalis.map.walks import walks_on
from battles.theatres.zone_mortalis.models import Setup
from battles.theatres.zone_mortalis.play.picture import Picture, picture_of
from battles.visibility import BattleView
from rulesdata.problems import Problem
from rulesdata.zone_mortalis.pack import pack

MARKER = "marker"
KEY_WIDTH = 215
"""Two columns, which a phone can still read."""
DECKS = ("bilge", "brig", "crypt", "dock", "duct", "hangar", "hold", "shaft", "sump", "vault")
DOOR_STYLES = {"open": "", "closed": "ember", "destroyed": "breach"}


def as_it_stands(view: BattleView) -> Picture:
    if view.in_play:
        return picture_of(view.game, view.game.turn)
    brief = view.details
    pins = tuple(Pin(number, *point) for number, point in enumerate(brief.markers, 1))
    return Picture(brief.sections, brief.pieces, pins, {})


def _version(x: float, y: float) -> int:
    """A marker's place is its version, since a wall or a new mission can move it too."""
    return 1 + round(x * 100) * 10_000 + round(y * 100)


class BoardEditor(MapEditor):
    template = "battles/zone_mortalis/map/terrain.html"
    noun = "board"
    setup = Setup
    seed_needs = "choice of terrain"
    snap = Snap(step=1, turn=90, key_step=1, key_turn=90, is_square=True)
    kinds = {
        slug: Kind(
            name,
            kinds.SIZES[slug],
            is_numbered=slug in kinds.NUMBERED,
            is_ground=slug == kinds.LIGHT_AREA,
            fields={"rating": Rating()} if slug == kinds.DOOR else {},
        )
        for slug, name in kinds.KINDS.items()
    }

    def title_of(self, piece: Piece) -> str:
        return f"Objective Marker {piece.number}" if piece.kind == MARKER else kinds.title_of(piece)

    def draw(self, view: BattleView, extra: Iterable[Layer], role: str) -> str:
        return board_svg(*as_it_stands(view), top_side=view.details.top_side, over=extra, role=role)

    def key(self, view: BattleView) -> str:
        return key_svg(
            *as_it_stands(view), width=KEY_WIDTH, zones_taken=bool(view.details.top_side)
        )

    def caption(self, view: BattleView) -> str:
        if not view.details.configuration:
            return "Zones and Sections are drawn once the mission is chosen."
        name = pack().configurations[view.details.configuration].name
        return f"{name}: a reconstruction from the rules' words."

    def problems(self, view: BattleView) -> list[Problem]:
        brief = view.details
        return board_problems(brief.pieces, brief.sections, dict(enumerate(brief.markers, 1)))

    def placed(self, view: BattleView, piece: Piece) -> Piece:
        return new_piece.placed(piece, (*view.pieces, *self.markers(view)))

    def listed(self, view: BattleView) -> Iterator[tuple[Piece, Remarks]]:
        looks = as_it_stands(view).doors
        for piece in view.pieces:
            if piece.kind != kinds.DOOR:
                yield piece, Remarks()
                continue
            look = looks.get(piece.number, DoorLook())
            tags = [(DOOR_STYLES[look.state], look.state.title())] if view.in_play else []
            tags += [("warning", "Damaged")] if look.is_damaged else []
            yield piece, Remarks(tags, f"Doorway ({piece.rating})" if piece.rating else "")

    def context(
        self, request: HttpRequest, view: BattleView, chosen: Piece | None
    ) -> dict[str, Any]:
        brief, sent, doors = view.details, request.POST, kinds.doors_in(view.pieces)
        moved, walks = dict(brief.moved_markers), None if view.in_play else walks_on(brief)
        is_typed = "conduits_seen" in sent and "reset" not in sent
        ticked = sent.getlist("sections") if is_typed else list(map(str, brief.conduits))
        return {
            "doors": doors,
            "unrated": sum(not door.rating for door in doors),
            "doors_form": DoorsForm(sent if "span" in sent else None, doors=doors),
            "markers": [
                (each, each.number in moved, walks.rows[each.number - 1] if walks else ())
                for each in self.markers(view)
            ],
            "walks": walks,
            "has_conduits": services.has_conduits(brief.mission),
            "conduits": [(section, str(section.number) in ticked) for section in brief.sections],
            "conduits_seen": services.conduits_version(brief.conduits),
            "conduits_typed": is_typed,
        }

    def markers(self, view: BattleView) -> list[Piece]:
        across = round(2 * MARKER_RADIUS, 2)
        return [
            Piece(f"{MARKER}-{n}", MARKER, x, y, across, across, number=n, version=_version(x, y))
            for n, (x, y) in enumerate(view.details.markers, 1)
        ]

    def move_marker(self, act: Act, marker: Piece, to: Point | None) -> None:
        services.move_marker(act, marker.number, to)

    def generate(self, view: BattleView, seed: str, shelf: Shelf | None) -> Iterable[Piece]:
        return generate(seed, shelf)

    def seed_from(self, entropy: str) -> str:
        chance = Chance(entropy)
        return f"{chance.one_of(DECKS)}-{chance.whole(10_000, 99_999)}"


editor = BoardEditor()
