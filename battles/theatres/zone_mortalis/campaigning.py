"""Zone Mortalis in a campaign: a district keeps its board, which fighting does not wear down."""

from functools import lru_cache

from battles.table.pieces import Piece
from battles.theatres.campaigning import Bonus, Campaigning
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.brief import CHOICE_OF_ZONE
from rulesdata.army_checks import army_rules

_first_board = lru_cache(maxsize=64)(generate)


class ZoneMortalisCampaigning(Campaigning):
    factions = army_rules().allegiances
    takes_preset_limits = True
    district_kinds = {"underhive": "Underhive", "fortress": "Fortress interior"}
    tunnel_kinds = ("underhive",)
    bonuses = {
        CHOICE_OF_ZONE: Bonus("The choice of zone", "Chooses a deployment zone, with no roll-off."),
    }

    def first_map(self, seed: str, level: int) -> tuple[Piece, ...]:
        return _first_board(seed)
