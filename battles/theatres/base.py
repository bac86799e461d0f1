"""What shared battle code asks of a theatre."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from battles.log import Entry, Happening
from battles.models import Battle, Side
from battles.reports.story import Size, Story
from battles.score import Score
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.problems import Problem

if TYPE_CHECKING:
    from battles.access import Viewer
    from battles.visibility import BattleView


@dataclass(frozen=True)
class SheetOffer:
    slug: str
    name: str
    blurb: str
    for_spectators: bool
    holds_secrets: bool


class GameState(Protocol):
    started: bool
    deployed: bool
    flagged: dict[str, str]
    """By entry id, why an entry no longer applies."""

    def answer_to(self, happening: Happening) -> Entry | None:
        """The standing entry about the same subject."""

    def has(self, happening: Happening) -> bool:
        """Whether that outcome stands already."""


class Theatre(ABC):
    slug: str
    name: str
    urls: str
    """Its URL module, with the routes `new`, `terms`, `picks`, `map` and `play`."""
    namespace: str
    battle_template: str
    """Extends battles/battle.html."""
    terrain_catalogue: str
    """Its module for owned terrain and layouts: see `battles.terrain.catalogue.Catalogue`."""
    tracker: str
    """The dotted path of its `battles.tracker.panels.Tracker`."""
    setting_name: str
    """What `settings_of` gives, such as "density"."""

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

    @abstractmethod
    def problems_at_commit(self, view: "BattleView", letter: str) -> list[Problem]:
        """Raises Refused while something is undecided that the check depends on."""

    @abstractmethod
    def describe_reveal(self, view: "BattleView") -> str: ...

    @abstractmethod
    def clear_secrets(self, side: Side) -> None:
        """Forget whatever of this side is still unrevealed."""

    @abstractmethod
    def happenings(self) -> Mapping[str, type[Happening]]:
        """What its log can hold, by kind."""

    @abstractmethod
    def complete(self, view: "BattleView", happening: Happening) -> Happening:
        """Add what only the sender knows. `view` is theirs."""

    @abstractmethod
    def replay(self, view: "BattleView") -> GameState: ...

    @abstractmethod
    def score(self, view: "BattleView") -> Score: ...

    @abstractmethod
    def describe(self, view: "BattleView", happening: Happening) -> str:
        """Words that follow the sender's name in the log."""

    @abstractmethod
    def story(self, view: "BattleView", box: Size) -> Story:
        """Its part of the battle report, with maps drawn to fit `box`."""

    @abstractmethod
    def sheet_offers(self) -> Collection[SheetOffer]: ...

    @abstractmethod
    def sheet(
        self, kind: str, *, shared: "BattleView", own: "BattleView | None", paper: Paper
    ) -> Sheet: ...


@cache
def theatres() -> dict[str, Theatre]:
    return {slug: import_string(path) for slug, path in settings.THEATRES.items()}
