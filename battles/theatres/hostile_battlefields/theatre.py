"""Hostile Battlefields, as shared battle code sees it."""

from collections.abc import Sequence
from typing import Any

from battles.access import Viewer
from battles.freeplay.terms import FreeKeeper
from battles.freeplay.theatre import FreeTheatre, first_in_breach
from battles.models import Battle
from battles.theatres.hostile_battlefields.brief import GAME, NAME, REACTORS, TABLE, THEATRE, Brief
from battles.theatres.hostile_battlefields.engines import engines_of
from battles.theatres.hostile_battlefields.models import Setup
from battles.theatres.hostile_battlefields.pages import front_page
from battles.theatres.hostile_battlefields.play.replay import REFEREE
from battles.theatres.hostile_battlefields.sheets.catalogue import BINDER
from battles.visibility import BattleView, SideView
from rulesdata.hostile_battlefields.pack import pack


class HostileBattlefields(FreeTheatre):
    slug = THEATRE
    name = NAME
    game = GAME
    game_ids = ("975a-00f4-df37-b565",)
    blurb = "Titans at war on worlds whose ground, air and skies fight back."
    terms = FreeKeeper(THEATRE, Setup, TABLE)
    urls = "battles.theatres.hostile_battlefields.urls"
    namespace = "hostile_battlefields"
    battle_template = "battles/hostile_battlefields/battle.html"
    map_editor = "battles.theatres.hostile_battlefields.map.editor.editor"
    terrain_catalogue = "battles.theatres.hostile_battlefields.map.catalogue"
    tracker = "battles.theatres.hostile_battlefields.tracker.panels.TRACKER"
    printer = "battles.theatres.hostile_battlefields.sheets.printer.PRINTER"
    referee = REFEREE
    binder = BINDER
    setting_name = "battlefield"

    def settings_of(self, battles: Sequence[Battle]) -> dict[int, str]:
        rows = Setup.objects.filter(battle__in=battles).values_list("battle", "battlefield")
        return {pk: pack().battlefields[slug].name for pk, slug in rows if slug}

    def view(self, battle: Battle, rows: Setup, shared: BattleView) -> Brief:
        return Brief(
            **self.brief_fields(battle, rows, shared),
            battlefield=rows.battlefield,
            effects=tuple(rows.effects),
            reactors=tuple(sorted(rows.reactors.items())) if REACTORS in rows.effects else (),
            engines=tuple(
                engine
                for side in shared.sides
                for engine in engines_of(side.letter, side.army, rows.units)
            ),
        )

    def page_context(self, viewer: Viewer, view: BattleView) -> dict[str, Any]:
        return super().page_context(viewer, view) | front_page(view)

    def next_step(self, viewer: Viewer, view: BattleView) -> tuple[str, SideView | None]:
        brief: Brief = view.details
        if view.in_play:
            return "play", None
        if not brief.battlefield:
            return "battlefield", None
        if breaking := first_in_breach(view):
            return "waiver", breaking
        for letter in viewer.letters:
            if not any(engine.profile for engine in brief.force(letter)):
                return "units", view.side(letter)
        return "start", None


HOSTILE_BATTLEFIELDS = HostileBattlefields()
