"""What a theatre gives the tracker. A tap or a poll draws only the panel that is open."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from battles.play_log import log_page
from battles.tracker.desk import BaseDesk

LOG_LINES = 30

Drawn = Callable[[BaseDesk[Any, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Panel:
    slug: str
    name: str
    context: Drawn
    """Its template, <slug>.html, has this as `panel`, beside `desk` and `status`."""
    folder: str = ""
    """Where that template is, if not among the theatre's."""


@dataclass(frozen=True)
class Scoreboard:
    """A theatre's notes on the scoreboard."""

    last_sure_turn: int = 0
    """Up to this turn, a page with no signal may move on by itself."""
    turn_note: str = ""
    side_notes: Mapping[str, str] = field(default_factory=dict)
    first: str = ""
    active: str = ""
    """Where each Player Turn is ended by itself: who has the first, and whose it is now."""


@dataclass(frozen=True)
class Tracker:
    folder: str
    """Holds a template for each panel, and rules.html."""
    before: tuple[Panel, ...]
    during: tuple[Panel, ...]
    """The panels before and after the start. The log and the rules follow them."""
    scoreboard: Callable[[BaseDesk[Any, Any]], Scoreboard]
    rules: Drawn
    """`rules` in rules.html, which comes with the page so that it reads with no signal."""
    status: Drawn = lambda desk: {}
    """Added to `status` once the game has started, for what several panels show."""
    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    notices: str = ""
    """A template that players see above the panels."""

    def panels(self, started: bool) -> tuple[Panel, ...]:
        return (*(self.during if started else self.before), LOG)

    def template(self, panel: Panel) -> str:
        return f"{panel.folder or self.folder}/{panel.slug}.html"


LOG = Panel(
    "log", "Log", lambda desk: {"lines": log_page(desk.view, most=LOG_LINES)}, "battles/tracker"
)
