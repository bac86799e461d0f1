"""A player's battles, for their download and their deletion."""

from battles.personal.download import export
from battles.personal.leaving import erase, forecast

__all__ = ["ORDER", "RELATIONS", "erase", "export", "forecast"]

ORDER = 30
RELATIONS = (
    "battles.Battle.host",
    "battles.Battle_unseated.player",
    "battles.Seat.player",
    "battles.Seat.keeper",
    "battles.Event.actor",
    "battles.Result.referee",
)
