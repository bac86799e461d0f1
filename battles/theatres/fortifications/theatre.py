"""Buildings and Fortifications, as shared battle code sees it."""

from dataclasses import replace
from typing import Any

from battles.access import Viewer
from battles.freeplay.terms import FreeKeeper
from battles.freeplay.theatre import FreeTheatre
from battles.models import Battle, Side
from battles.reports.story import Size, Story
from battles.sheets.catalogue import remembered
from battles.theatres.fortifications import visibility
from battles.theatres.fortifications.brief import GAME, NAME, TABLE, THEATRE, Brief
from battles.theatres.fortifications.models import Setup
from battles.theatres.fortifications.planner import services
from battles.theatres.fortifications.planner.problems import open_breaches, open_problems
from battles.theatres.fortifications.play.replay import REFEREE
from battles.theatres.fortifications.sheets.catalogue import BINDER
from battles.theatres.fortifications.story import story
from battles.visibility import BattleView, SideView
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.army import Army
from rulesdata.fortifications.checks import points_to_add
from rulesdata.problems import Problem


class Fortifications(FreeTheatre):
    slug = THEATRE
    name = NAME
    game = GAME
    game_ids = ()
    blurb = "Plan bunkers, towers, walls and wire, then hold them or break in."
    terms = FreeKeeper(THEATRE, Setup, TABLE)
    has_secrets = True
    tabs = ("defences", "map", "play", "attack")
    urls = "battles.theatres.fortifications.urls"
    namespace = "fortifications"
    battle_template = "battles/fortifications/battle.html"
    armies_template = "battles/fortifications/planner/armies.html"
    map_editor = "battles.theatres.fortifications.map.editor.editor"
    terrain_catalogue = "battles.theatres.fortifications.map.catalogue"
    tracker = "battles.theatres.fortifications.tracker.panels.TRACKER"
    printer = "battles.theatres.fortifications.sheets.printer.PRINTER"
    referee = REFEREE
    binder = BINDER

    def read(self, battle: Battle) -> visibility.Rows:
        return visibility.Rows(super().read(battle), visibility.read_plans(battle))

    def view(self, battle: Battle, rows: visibility.Rows, shared: BattleView) -> Brief:
        common = self.brief_fields(battle, rows.setup, shared)
        return Brief(**common, **visibility.seen_of(rows, shared))

    def clear_secrets(self, side: Side) -> None:
        services.clear_secrets(side)

    def equip(self, rows: Any, letter: str, army: Army) -> Army:
        return visibility.with_defences(army, rows.plans[letter].structures)

    def army_context(self, view: BattleView, letter: str) -> dict[str, Any]:
        return {"defence_points": points_to_add(view.details.structures_of(letter))}

    def army_problems(self, view: BattleView, letter: str) -> list[Problem]:
        return [*super().army_problems(view, letter), *open_problems(view, letter)]

    def next_step(self, viewer: Viewer, view: BattleView) -> tuple[str, SideView | None]:
        step, side = super().next_step(viewer, view)
        if step == "start" and not view.details.structures:
            return "defences", None
        if step == "waiver" and side and open_breaches(view, side.letter):
            return "mend-defences", side
        return step, side

    def story(self, view: BattleView, box: Size) -> Story:
        return story(view.game, view.details, box, is_settled=view.secrets_are_open)

    def sheet(
        self, kind: str, *, shared: BattleView, own: BattleView | None, paper: Paper
    ) -> Sheet:
        # A settled battle shows both sides' secrets, but a private sheet is still one side's.
        mine: Brief | None = None
        if own:
            mine = replace(own.details, known=tuple(s.letter for s in own.sides if s.is_own))
        return remembered(self.binder.build, kind, shared.details, mine, paper)


FORTIFICATIONS = Fortifications()
