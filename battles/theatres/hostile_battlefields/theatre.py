"""Hostile Battlefields, as shared battle code sees it."""

from battles.freeplay.theatre import FreeTheatre
from battles.models import Battle
from battles.theatres.hostile_battlefields.brief import GAME, NAME, THEATRE, Brief
from battles.theatres.hostile_battlefields.models import Setup
from battles.theatres.hostile_battlefields.play.replay import REFEREE
from battles.theatres.hostile_battlefields.sheets.catalogue import BINDER
from battles.theatres.hostile_battlefields.terms import KEEPER
from battles.visibility import BattleView


class HostileBattlefields(FreeTheatre):
    slug = THEATRE
    name = NAME
    game = GAME
    game_ids = ("975a-00f4-df37-b565",)
    blurb = "Titans at war on worlds whose ground, air and skies fight back."
    terms = KEEPER
    urls = "battles.theatres.hostile_battlefields.urls"
    namespace = "hostile_battlefields"
    battle_template = "battles/hostile_battlefields/battle.html"
    map_editor = "battles.theatres.hostile_battlefields.map.editor.editor"
    terrain_catalogue = "battles.theatres.hostile_battlefields.map.catalogue"
    tracker = "battles.theatres.hostile_battlefields.tracker.panels.TRACKER"
    printer = "battles.theatres.hostile_battlefields.sheets.printer.PRINTER"
    referee = REFEREE
    binder = BINDER

    def view(self, battle: Battle, rows: Setup, shared: BattleView) -> Brief:
        return Brief(**self.brief_fields(battle, rows, shared))


HOSTILE_BATTLEFIELDS = HostileBattlefields()
