"""The tracker's panels."""

from battles.freeplay import tracker as free
from battles.theatres.hostile_battlefields.tracker import aim, phases, rules, units
from battles.tracker.panels import Panel, Tracker

TRACKER = Tracker(
    folder="battles/hostile_battlefields/tracker",
    before=(free.START,),
    during=(
        free.SCORE,
        Panel("phases", "Phases", phases.context),
        Panel("units", "Units", units.context),
        Panel("aim", "To hit", aim.context),
    ),
    scoreboard=free.scoreboard,
    rules=rules.context,
    styles=(free.STYLE, "battles/hostile-battlefields.css"),
    scripts=(free.SCRIPT,),
    notices="battles/hostile_battlefields/tracker/notices.html",
)
