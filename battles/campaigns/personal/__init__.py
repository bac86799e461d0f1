"""A player's campaigns, for their download and their deletion."""

from battles.campaigns.personal.download import export
from battles.campaigns.personal.leaving import erase, forecast

__all__ = ["ORDER", "RELATIONS", "erase", "export", "forecast"]

# Before battles, as a campaign is always locked before any of its battles.
ORDER = 10
RELATIONS = (
    "campaigns.Campaign_organisers.player",
    "campaigns.Member.player",
    "campaigns.Entrant.stand_in",
    "campaigns.Deed.by",
)
