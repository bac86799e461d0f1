"""What shared battle code asks of a theatre."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from django.conf import settings
from django.utils.module_loading import import_string

from battles.log import DoesNotApply, Happening
from battles.models import Battle, Side
from battles.play.game import Play
from battles.play.referee import Referee
from battles.reports.story import Size, Story
from battles.score import Score
from battles.sheets.catalogue import SheetOffer
from battles.theatres.campaigning import Campaigning
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Paper, Sheet
from hivewar_site.writes import Refused
from rulesdata.army import Army
from rulesdata.problems import Problem

if TYPE_CHECKING:
    from battles.access import Viewer
    from battles.services.terms import TermsKeeper
    from battles.visibility import BattleView


class Theatre(ABC):
    slug: str
    name: str
    game: str
    """The game whose rules and armies it uses."""
    blurb: str
    terms: "TermsKeeper[Any]"
    has_secrets = False
    """A shared device then has a hand-over screen."""
    seals_picks = False
    """Sides commit in secret on its `picks` page. If not, they do not commit at all."""
    tabs: tuple[str, ...] = ("map", "play")
    """The names of its own routes among a battle's tabs."""
    armies_template = "battles/armies.html"
    urls: str
    """Its URL module, with the routes `new`, `terms` and those of `tabs`."""
    namespace: str
    battle_template: str
    """Extends battles/battle.html."""
    map_editor: str
    """The path of its `battles.maps.editor.MapEditor`."""
    terrain_catalogue: str
    """Its module for owned terrain and layouts: see `battles.terrain.catalogue.Catalogue`."""
    tracker: str
    """The dotted path of its `battles.tracker.panels.Tracker`."""
    switches_form: str
    """The path of its `battles.terms_forms.BaseSwitchesForm`, for a campaign's rulings."""
    printer: str
    """The path of its `battles.sheets.printer.Printer`, which prints without a battle."""
    referee: Referee[Any]
    """Its rules of play: what the log can hold, and the game and score that follow."""
    setting_name: str
    """What `settings_of` gives, such as "density"."""
    campaigning = Campaigning()
    """Its districts and bonuses."""

    def create_battle(
        self,
        *,
        host: Player,
        mode: str,
        mission: str = "",
        points_limit: int | None = None,
        switches: Mapping[str, Any] | None = None,
        name: str = "",
        date: datetime.date | None = None,
    ) -> Battle:
        """From plain values. Whatever is left out is as usual, or is decided later."""
        if mission and mission not in self.missions():
            raise Refused(f"{self.name} has no mission “{mission}”.")
        blank = self.terms.blank
        terms = replace(
            blank,
            mission=mission,
            points_limit=points_limit or blank.points_limit,
            switches=blank.switches.model_validate(switches or {}),
            name=name,
            date=date,
        )
        return Battle.objects.get(pk=self.terms.create(host=host, terms=terms, mode=mode).battle_id)

    @abstractmethod
    def missions(self) -> dict[str, str]:
        """Names by slug."""

    @abstractmethod
    def settings_of(self, battles: Sequence[Battle]) -> dict[int, str]:
        """A few public words on each battle for lists, such as its density, by primary key."""

    @abstractmethod
    def read(self, battle: Battle) -> Any:
        """Its own rows of a battle, secrets included, for `view` alone."""

    @abstractmethod
    def view(self, battle: Battle, rows: Any, shared: "BattleView") -> Any:
        """The theatre's part of what a viewer may see. Only `visibility.view_of` calls it."""

    @abstractmethod
    def page_context(self, viewer: "Viewer", view: "BattleView") -> dict[str, Any]:
        """What `battle_template` needs beside the view."""

    @abstractmethod
    def army_problems(self, view: "BattleView", letter: str) -> list[Problem]: ...

    def equip(self, rows: Any, letter: str, army: Army) -> Army:
        """The army with whatever its side has bought for this battle."""
        return army

    def army_context(self, view: "BattleView", letter: str) -> dict[str, Any]:
        """What `armies_template` needs for one side's panel."""
        return {}

    def problems_at_commit(self, view: "BattleView", letter: str) -> list[Problem]:
        """Raises Refused while something is undecided that the check depends on."""
        return self.army_problems(view, letter)

    def describe_reveal(self, view: "BattleView") -> str:
        return "was the second to commit."

    def clear_secrets(self, side: Side) -> None:  # noqa: B027 - most theatres have none
        """Forget whatever of this side is still unrevealed."""

    def happenings(self) -> Mapping[str, type[Happening]]:
        """What its log can hold, by kind."""
        return self.referee.happenings

    def require_ready(self, view: "BattleView") -> None:
        """Raises Refused if play may not begin, or resume after a reopening."""
        if not view.in_play and not self.seals_picks:
            _require_waivers(view)

    def complete(self, view: "BattleView", happening: Happening) -> Happening:
        """Add what only the sender knows. `view` is theirs."""
        self.require_ready(view)
        play = cast(Play, happening)
        if not play.IN_TURN:
            play = play.model_copy(update={"turn": 0})
        try:
            return play.completed(view.details)
        except DoesNotApply as reason:
            raise Refused(str(reason)) from None

    def replay(self, view: "BattleView") -> Any:
        """Its own kind of `battles.play.game.Game`."""
        return self.referee.replayed(view.details, view.entries)

    def score(self, view: "BattleView") -> Score:
        return self.referee.score(view.game) if view.game.started else Score()

    def describe(self, view: "BattleView", happening: Happening) -> str:
        """Words that follow the sender's name in the log."""
        return cast(Play, happening).describe(view.game)

    @abstractmethod
    def story(self, view: "BattleView", box: Size) -> Story:
        """Its part of the battle report, with maps drawn to fit `box`."""

    @abstractmethod
    def sheet_offers(self) -> Collection[SheetOffer]: ...

    @abstractmethod
    def sheet(
        self, kind: str, *, shared: "BattleView", own: "BattleView | None", paper: Paper
    ) -> Sheet: ...


def _require_waivers(view: "BattleView") -> None:
    for side in view.sides:
        if view.unwaived(side.letter):
            raise Refused(
                f"{side.name}'s army breaks a rule. Before play begins, they mend it or write a "
                "waiver on the Armies page."
            )


@cache
def theatres() -> dict[str, Theatre]:
    return {slug: import_string(path) for slug, path in settings.THEATRES.items()}


def settings_across_theatres(battles: Sequence[Battle]) -> dict[int, str]:
    """`Theatre.settings_of`, for a list that mixes them."""
    found: dict[int, str] = {}
    for slug, theatre in theatres().items():
        found |= theatre.settings_of([each for each in battles if each.theatre == slug])
    return found
