"""Hive War's part of the map editor."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.http import HttpRequest

from battles.maps.editor import Kind, MapEditor, Remarks, Shelf
from battles.table.pieces import Piece
from battles.table.svg import Layer
from battles.theatres.hive_war import terrain
from battles.theatres.hive_war.battlefield import battlefield_svg, canvas_box
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city import names
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.city.placement import check_city, has_vital_ground
from battles.theatres.hive_war.deployment import depths_allowed
from battles.theatres.hive_war.deployment_map import map_caption
from battles.theatres.hive_war.map import new_piece
from battles.theatres.hive_war.map.forms import ZonesForm
from battles.theatres.hive_war.map.services import zones_version
from battles.theatres.hive_war.models import Setup
from battles.theatres.hive_war.play.effects import as_played
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import BUILDING, KINDS, OBSTACLES, RUBBLE, RUIN, STREET
from battles.visibility import BattleView
from rulesdata.problems import Problem


def as_it_stands(view: BattleView) -> tuple[Brief, Mapping[int, Ruin]]:
    if not view.in_play:
        return view.details, {}
    return as_played(view.game, view.game.turn), view.game.ruins


class CityEditor(MapEditor):
    template = "battles/hive_war/map/terrain.html"
    noun = "city"
    setup = Setup
    seed_needs = "mission, density, table and choice of terrain"
    kinds = {
        RUIN: Kind(KINDS[RUIN], (6, 6), levels=1, is_numbered=True),
        BUILDING: Kind(KINDS[BUILDING], (6, 5), levels=1),
        RUBBLE: Kind(KINDS[RUBBLE], (4, 3)),
        STREET: Kind(KINDS[STREET], (24, 4), is_ground=True),
        **{kind: Kind(KINDS[kind], (4, 1)) for kind in OBSTACLES},
    }

    def title_of(self, piece: Piece) -> str:
        return terrain.title_of(piece)

    def draw(self, view: BattleView, extra: Iterable[Layer], role: str) -> str:
        brief, ruins = as_it_stands(view)
        return battlefield_svg(brief, ruins=ruins, extra=extra, box=canvas_box(brief), role=role)

    def caption(self, view: BattleView) -> str:
        return map_caption(as_it_stands(view)[0])

    def problems(self, view: BattleView) -> list[Problem]:
        return check_city(view.details)

    def placed(self, view: BattleView, piece: Piece) -> Piece:
        return new_piece.placed(piece, view.table, view.pieces)

    def listed(self, view: BattleView) -> Iterator[tuple[Piece, Remarks]]:
        brief, ruins = as_it_stands(view)
        for piece in terrain.standing(brief.pieces, ruins):
            state, tags = ruins.get(piece.number), []
            if piece.number == terrain.VITAL_GROUND and has_vital_ground(brief):
                tags.append(("ember", "Vital Ground"))
            if state and state.fortified:
                tags.append(("good", "Fortified"))
            if state and state.dangerous:
                tags.append(("warning", "Dangerous"))
            yield piece, Remarks(tags, terrain.size_of(piece).name if piece.kind == RUIN else "")

    def context(
        self, request: HttpRequest, view: BattleView, chosen: Piece | None
    ) -> dict[str, Any]:
        brief = view.details
        return {
            "chosen_size": terrain.size_of(chosen) if chosen and chosen.kind == RUIN else None,
            "has_vital_ground": has_vital_ground(brief),
            "zones_form": ZonesForm(
                request.POST if "zones_seen" in request.POST else None,
                initial={"swapped": brief.zones_swapped, "depth": brief.zone_depth},
            ),
            "zones_seen": zones_version(brief.zones_swapped, brief.zone_depth),
            "has_depth": bool(depths_allowed(brief)),
        }

    def generate(self, view: BattleView, seed: str, shelf: Shelf | None) -> Iterable[Piece]:
        return generate_city(view.details, seed, shelf)

    def seed_from(self, entropy: str) -> str:
        return names.seed_from(entropy)


editor = CityEditor()
