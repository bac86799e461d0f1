"""The tracker's panels."""

from battles.freeplay import tracker as free
from battles.theatres.terrain_40k.tracker import shots
from battles.tracker.panels import Panel, Tracker

TRACKER = Tracker(
    folder="battles/terrain_40k/tracker",
    before=(free.START,),
    during=(free.SCORE, Panel("shots", "Shots", shots.context)),
    scoreboard=shots.scoreboard,
    rules=free.battle_rules,
    styles=(free.STYLE, "battles/terrain_40k/tracker.css"),
    scripts=(free.SCRIPT,),
)
