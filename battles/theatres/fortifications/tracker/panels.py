"""The tracker's panels."""

from battles.freeplay import tracker as free
from battles.theatres.fortifications.tracker import field, works
from battles.tracker.panels import Panel, Tracker

TRACKER = Tracker(
    folder="battles/fortifications/tracker",
    before=(free.START,),
    during=(
        free.SCORE,
        Panel("works", "Works", works.context),
        Panel("bunkers", "Bunkers", field.bunkers_context),
        Panel("wire", "Wire", field.wire_context),
    ),
    scoreboard=free.scoreboard,
    rules=free.battle_rules,
    styles=(free.STYLE, "battles/fortifications/tracker.css"),
    scripts=(free.SCRIPT,),
)
