"""Buildings and Fortifications, as shared battle code sees it."""

from battles.freeplay.theatre import FreeTheatre
from battles.models import Battle
from battles.theatres.fortifications.brief import GAME, NAME, THEATRE, Brief
from battles.theatres.fortifications.models import Setup
from battles.theatres.fortifications.play.replay import REFEREE
from battles.theatres.fortifications.sheets.catalogue import BINDER
from battles.theatres.fortifications.terms import KEEPER
from battles.visibility import BattleView


class Fortifications(FreeTheatre):
    slug = THEATRE
    name = NAME
    game = GAME
    game_ids = ()
    blurb = "Plan bunkers, towers, walls and wire, then hold them or break in."
    terms = KEEPER
    urls = "battles.theatres.fortifications.urls"
    namespace = "fortifications"
    battle_template = "battles/fortifications/battle.html"
    map_editor = "battles.theatres.fortifications.map.editor.editor"
    terrain_catalogue = "battles.theatres.fortifications.map.catalogue"
    tracker = "battles.theatres.fortifications.tracker.panels.TRACKER"
    printer = "battles.theatres.fortifications.sheets.printer.PRINTER"
    referee = REFEREE
    binder = BINDER

    def view(self, battle: Battle, rows: Setup, shared: BattleView) -> Brief:
        return Brief(**self.brief_fields(battle, rows, shared))


FORTIFICATIONS = Fortifications()
