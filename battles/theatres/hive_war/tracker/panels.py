"""The tracker's panels. A tap or a poll draws only the one that is open."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from battles.play_log import log_page
from battles.theatres.hive_war.tracker import phases, picks, ruins, steps, turn, units
from battles.theatres.hive_war.tracker.desk import Desk

LOG_LINES = 30


@dataclass(frozen=True)
class Panel:
    slug: str
    name: str
    context: Callable[[Desk], dict[str, Any]]
    """Its template, battles/hive_war/tracker/<slug>.html, has this as `panel`, beside `desk`."""

    @property
    def template(self) -> str:
        return f"battles/hive_war/tracker/{self.slug}.html"


LOG = Panel("log", "Log", lambda desk: {"lines": log_page(desk.view, most=LOG_LINES)})
BEFORE = (Panel("steps", "Steps", steps.context), LOG)
DURING = (
    Panel("turn", "Score", turn.context),
    Panel("phases", "Phases", phases.context),
    Panel("picks", "Picks", picks.context),
    Panel("ruins", "Ruins", ruins.context),
    Panel("units", "Units", units.context),
    LOG,
)


def panels_of(desk: Desk) -> tuple[Panel, ...]:
    return DURING if desk.game.started else BEFORE
