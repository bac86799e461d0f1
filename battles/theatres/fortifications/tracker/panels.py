"""The tracker's panels."""

from battles.freeplay import tracker as free
from battles.tracker.panels import Tracker

TRACKER = Tracker(
    folder="battles/fortifications/tracker",
    before=(free.START,),
    during=(free.SCORE,),
    scoreboard=free.scoreboard,
    rules=free.battle_rules,
    styles=(free.STYLE,),
)
