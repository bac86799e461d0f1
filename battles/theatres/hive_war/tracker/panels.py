"""Hive War's tracker."""

from battles.theatres.hive_war.tracker import frame, phases, picks, ruins, steps, turn, units
from battles.tracker.panels import Panel, Tracker

TRACKER = Tracker(
    folder="battles/hive_war/tracker",
    before=(Panel("steps", "Steps", steps.context),),
    during=(
        Panel("turn", "Score", turn.context),
        Panel("phases", "Phases", phases.context),
        Panel("picks", "Picks", picks.context),
        Panel("ruins", "Ruins", ruins.context),
        Panel("units", "Units", units.context),
    ),
    scoreboard=frame.scoreboard,
    rules=frame.battle_rules,
    status=frame.status,
    styles=("battles/hive_war/tracker.css",),
    notices="battles/hive_war/move_request.html",
)
