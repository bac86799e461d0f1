"""A theatre with no missions. Its subclass gives `view`, and overrides what else it adds to."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from django.utils.safestring import mark_safe

from battles.access import Viewer
from battles.freeplay.armies import check_army
from battles.freeplay.brief import SideBrief
from battles.freeplay.models import FreeSetup
from battles.freeplay.sheets import Binder
from battles.freeplay.story import story_of
from battles.freeplay.terms import FreeKeeper
from battles.maps.editor import editor_of
from battles.models import Battle
from battles.reports.story import Size, Story
from battles.sheets.catalogue import SheetOffer, remembered
from battles.terrain.catalogue import catalogue_of
from battles.theatres.base import Theatre
from battles.theatres.campaigning import Campaigning, Facets
from battles.visibility import BattleView, SideView
from hivewar_site.pdf.sheet import Paper, Sheet
from hivewar_site.prepared import Prepared
from rulesdata.phrases import counted
from rulesdata.problems import Problem


def _lengths(setup: Any, battles: Collection[Battle] | Collection[int]) -> dict[int, str]:
    rows = setup.objects.filter(battle__in=battles).values_list("battle", "turns")
    return {pk: counted(turns, "turn") for pk, turns in rows}


def first_in_breach(view: BattleView) -> SideView | None:
    """The first side that needs a waiver before play."""
    return next((side for side in view.sides if view.unwaived(side.letter)), None)


class ByLength(Campaigning):
    """With no missions, a campaign's charts count battles by their agreed turns."""

    def __init__(self, setup: Any) -> None:
        self.setup = setup

    def facets(self, battle_ids: Collection[int]) -> dict[int, Facets]:
        lengths = _lengths(self.setup, battle_ids)
        return {pk: Facets({"Length": length}) for pk, length in lengths.items()}


class FreeTheatre(Theatre):
    terms: FreeKeeper
    game_ids: tuple[str, ...] = ()
    """Of its game's army data. A roster that names any other game gets a warning."""
    binder: Binder
    battle_template = "battles/freeplay/battle.html"
    switches_form = "battles.freeplay.forms.NoSwitchesForm"
    setting_name = "length"

    def __init__(self) -> None:
        if type(self.campaigning) is Campaigning:
            self.campaigning = ByLength(self.terms.setup)

    def missions(self) -> dict[str, str]:
        return {}

    def settings_of(self, battles: Sequence[Battle]) -> dict[int, str]:
        return _lengths(self.terms.setup, battles)

    @cached_property
    def _setups(self) -> Any:
        return Prepared(lambda battle: self.terms.setup.objects.filter(battle=battle))

    def read(self, battle: Battle) -> Any:
        [setup] = self._setups(battle.pk)
        return setup

    def brief_fields(self, battle: Battle, setup: FreeSetup, shared: BattleView) -> dict[str, Any]:
        """Those of `FreeBrief`, for `view` to add its own to."""
        return {
            "title": shared.title,
            "date": shared.date,
            "points_limit": shared.points_limit,
            "table": shared.table,
            "turns": setup.turns,
            "objectives": setup.named_objectives(),
            "switches": self.terms.switches_of(battle),
            "sides": tuple(
                SideBrief(s.letter, s.player, s.army_name, s.army, s.waiver, s.waived)
                for s in shared.sides
            ),
            "pieces": shared.pieces,
            "seed": setup.seed,
            "watch_url": shared.watch_url if shared.phones_can_reach else "",
        }

    def page_context(self, viewer: Viewer, view: BattleView) -> dict[str, Any]:
        step, wanting = self.next_step(viewer, view)
        drawn = editor_of(viewer.battle).draw(view, (), "img") if view.pieces else ""
        return {
            "next": step,
            "wanting": wanting,
            "sides": [
                (side, view.unwaived(side.letter), self._doubts(view, side)) for side in view.sides
            ],
            "map": mark_safe(drawn),
        }

    def next_step(self, viewer: Viewer, view: BattleView) -> tuple[str, SideView | None]:
        """The first thing that this viewer can do, and the side that it concerns."""
        if view.in_play:
            return "play", None
        for letter in viewer.letters:
            if not viewer.seat(letter).army_name:
                return "army", view.side(letter)
        if breaking := first_in_breach(view):
            return "waiver", breaking
        return "start", None

    def _doubts(self, view: BattleView, side: SideView) -> list[str]:
        return [p.message for p in self.army_problems(view, side.letter) if p.code == "other-game"]

    def army_problems(self, view: BattleView, letter: str) -> list[Problem]:
        army = view.side(letter).army
        return check_army(army, view.points_limit, game=self.game, game_ids=self.game_ids)

    def story(self, view: BattleView, box: Size) -> Story:
        if not view.pieces:
            return story_of(view.game)
        catalogue = catalogue_of(self.slug)
        drawn = catalogue.layout_svg(view.table, view.pieces, "The battlefield", box)
        return story_of(view.game, drawn, catalogue.key_svg(view.pieces, box[0]))

    def sheet_offers(self) -> Collection[SheetOffer]:
        return self.binder.offers

    def sheet(
        self, kind: str, *, shared: BattleView, own: BattleView | None, paper: Paper
    ) -> Sheet:
        return remembered(self.binder.build, kind, shared.details, None, paper)
