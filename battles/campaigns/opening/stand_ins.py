"""A stand-in from outside the campaign is only a name, and reaches the battle by a link."""

from typing import NamedTuple

from django.urls import reverse

from battles.belonging import belonging_of
from battles.campaigns.models import Fixture, Member
from hivewar_site.address import absolute_url


class StandIn(NamedTuple):
    name: str
    url: str
    """Empty until the table has been opened."""


def stand_in_of(fixture: Fixture, member: Member | None) -> StandIn | None:
    """Theirs, if yet to take the seat. It opens a side's secrets, so no organiser is given it."""
    entrant = member and fixture.entrants.filter(member=member).select_related("stand_in").first()
    player = entrant.stand_in if entrant else None
    if player is None or player.user_id or player.return_token or player.is_deleted:
        return None
    battle = fixture.battle
    if battle is None or not belonging_of(battle).is_set_up:
        return StandIn(player.name, "")
    seat = battle.seats.filter(player=player, keeper=None).first()
    if seat is None:
        return None
    return StandIn(player.name, absolute_url(reverse("battles:join", args=[seat.invite_token])))
