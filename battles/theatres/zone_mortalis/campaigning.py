"""Zone Mortalis in a campaign."""

from battles.theatres.campaigning import Bonus, Campaigning


class ZoneMortalisCampaigning(Campaigning):
    district_kinds = {"underhive": "Underhive", "fortress": "Fortress interior"}
    tunnel_kinds = ("underhive",)
    bonuses = {
        "choice-of-zone": Bonus(
            "The choice of zone", "Chooses a deployment zone, with no roll-off."
        ),
    }
