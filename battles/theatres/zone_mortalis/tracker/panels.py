"""Zone Mortalis's tracker."""

from battles.theatres.zone_mortalis.tracker import contest, doors, frame, phases, steps, turn
from battles.tracker.panels import Panel, Tracker

TRACKER = Tracker(
    folder="battles/zone_mortalis/tracker",
    before=(Panel("steps", "Steps", steps.context),),
    during=(
        Panel("turn", "Score", turn.context),
        Panel("contest", "Contest", contest.context),
        Panel("doors", "Doors", doors.context),
        Panel("phases", "Phases", phases.context),
    ),
    scoreboard=frame.scoreboard,
    rules=frame.battle_rules,
    status=frame.status,
    styles=("battles/zone_mortalis/tracker.css",),
    scripts=("battles/zone_mortalis/contest.js",),
)
