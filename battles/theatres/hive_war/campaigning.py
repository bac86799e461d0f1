"""Hive War in a campaign."""

from battles.theatres.campaigning import Bonus, Campaigning
from rulesdata.hive_war.pack import pack


class HiveWarCampaigning(Campaigning):
    district_kinds = {"streets": "Streets", "hab-blocks": "Hab-blocks"}
    levels = tuple(density.name for density in pack().densities.values())
    bonuses = {
        "asset-point": Bonus("An Asset Point", "One more Asset Point to spend."),
        "choice-of-role": Bonus(
            "The choice of role", "Chooses to attack or defend, with no roll-off."
        ),
    }
