"""A battle's terms, and their keeping."""

from dataclasses import dataclass

from battles.freeplay.terms import FreeKeeper, FreeTerms
from battles.theatres.fortifications.brief import TABLE, THEATRE
from battles.theatres.fortifications.models import Setup


@dataclass(frozen=True, kw_only=True)
class BattleTerms(FreeTerms):
    table: tuple[int, int] = TABLE


class Keeper(FreeKeeper[BattleTerms]):
    theatre = THEATRE
    blank = BattleTerms()
    setup = Setup


KEEPER = Keeper()
