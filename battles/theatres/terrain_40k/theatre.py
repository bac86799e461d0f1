"""Terrain, as shared battle code sees it."""

from battles.freeplay.terms import FreeKeeper
from battles.freeplay.theatre import FreeTheatre
from battles.models import Battle
from battles.theatres.terrain_40k.brief import GAME, NAME, TABLE, THEATRE, Brief
from battles.theatres.terrain_40k.models import Setup
from battles.theatres.terrain_40k.play.replay import REFEREE
from battles.theatres.terrain_40k.sheets.catalogue import BINDER
from battles.visibility import BattleView


class Terrain40k(FreeTheatre):
    slug = THEATRE
    name = NAME
    game = GAME
    # 11th, 10th and 9th editions: our copy names none, and only keywords are read from a roster.
    game_ids = ("sys-352e-adc2-7639-d610", "sys-352e-adc2-7639-d6a9", "28ec-711c-d87f-3aeb")
    blurb = "Lay out terrain areas, and settle who is Hidden, who has cover and who can cross."
    terms = FreeKeeper(THEATRE, Setup, TABLE)
    urls = "battles.theatres.terrain_40k.urls"
    namespace = "terrain_40k"
    battle_template = "battles/terrain_40k/battle.html"
    map_editor = "battles.theatres.terrain_40k.map.editor.editor"
    terrain_catalogue = "battles.theatres.terrain_40k.map.catalogue"
    tracker = "battles.theatres.terrain_40k.tracker.panels.TRACKER"
    printer = "battles.theatres.terrain_40k.sheets.printer.PRINTER"
    referee = REFEREE
    binder = BINDER

    def view(self, battle: Battle, rows: Setup, shared: BattleView) -> Brief:
        return Brief(**self.brief_fields(battle, rows, shared))


TERRAIN_40K = Terrain40k()
