"""Who is here with nobody to play."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from battles.campaigns.models import Member, Round
from battles.campaigns.pairing.tables import Place, Table
from battles.campaigns.writing import current_round_number


class Stranded(NamedTuple):
    member: Member
    reason: str
    tables: list[Table]
    """Those that they leave, or that stay postponed."""
    is_suggested: bool

    @property
    def owes(self) -> set[int]:
        postponed = (table for table in self.tables if table.status == "postponed")
        return {place.member for table in postponed for place in table.places} - {self.member.pk}


def stranded_among(
    members: Iterable[Member], absent: Collection[int], tables: Iterable[Table]
) -> list[Stranded]:
    """A challenge is an extra game, and counts for nothing here."""
    paired = [table for table in tables if not table.is_challenge]
    standing_in = {p.stand_in_player for table in paired if table.is_to_play for p in table.places}
    found = []
    for member in members:
        if member.dropped or member.pk in absent or member.player_id in standing_in:
            continue
        own = [table for table in paired if any(p.member == member.pk for p in table.places)]
        reasons = [_reason(table, member.pk, absent) for table in own]
        if all(reasons):
            # Where everyone at a postponed table is here, they may only want a night off.
            resting = any(
                table.status == "postponed" and not any(_is_away(p, absent) for p in table.places)
                for table in own
            )
            found.append(Stranded(member, reasons[-1] if own else "No table", own, not resting))
    return found


def stranded_in(
    round: Round, members: Iterable[Member], absent: Collection[int], tables: Collection[Table]
) -> list[Stranded]:
    """As `stranded_among`, but nobody is suggested in a round that is over."""
    stranded = stranded_among(members, absent, tables)
    is_past = round.number < current_round_number(round.campaign)
    if is_past or not any(table.is_outstanding for table in tables):
        # A newcomer must not make one tap take back a bye that was earned weeks ago.
        return [each._replace(is_suggested=False) for each in stranded]
    return stranded


def _reason(table: Table, member: int, absent: Collection[int]) -> str:
    if table.is_bye:
        return "Has the bye"
    if table.status == "postponed":
        return f"Table {table.number} is postponed"
    enemies = next(s for s in table.sides if all(p.member != member for p in s.places)).places
    if table.status in ("set", "opened") and all(_is_away(place, absent) for place in enemies):
        return "Opponent dropped out" if enemies[0].dropped else "Opponent is absent"
    return ""


def _is_away(place: Place, absent: Collection[int]) -> bool:
    return not place.stand_in and (place.dropped or place.member in absent)
