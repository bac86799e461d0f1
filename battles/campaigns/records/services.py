"""What an organiser writes into the records."""

import hashlib
import json

from battles.campaigns.models import Deed
from battles.campaigns.writing import Turn, current_round_number
from hivewar_site.writes import Refused, Stale


def award_points(
    turn: Turn,
    *,
    points: int,
    reason: str,
    round_number: int,
    member: int | None = None,
    faction: int | None = None,
    with_faction: bool = False,
) -> Deed:
    """Negative points deduct. An award is never removed: an opposite one undoes it."""
    if not points or not reason.strip():
        raise Refused("Give a number of points, and a reason.")
    campaign = turn.campaign
    if member is not None:
        if (found := campaign.members.filter(pk=member).first()) is None:
            raise Stale("That player is no longer in the campaign.")
        faction = found.faction_id if with_faction else None
    elif faction is None or not campaign.factions.filter(pk=faction).exists():
        raise Stale("That faction is no longer in the campaign.")
    return campaign.deeds.create(
        kind=Deed.Kind.POINTS,
        by=turn.player,
        round_number=round_number,
        member_id=member,
        faction_id=faction,
        amount=points,
        text=reason,
    )


def write_post(turn: Turn, *, title: str, text: str) -> Deed:
    number = current_round_number(turn.campaign)
    return turn.campaign.deeds.create(
        kind=Deed.Kind.POST, by=turn.player, round_number=number, title=title, text=text
    )


def edit_post(turn: Turn, *, deed: int, seen: str, title: str, text: str) -> None:
    post = _post(turn, deed)
    if seen != version_of(post):
        raise Stale(
            "This post was changed while you were writing. Read it in the chronicle, "
            "or save again to replace it with yours."
        )
    post.title, post.text = title, text
    post.save(update_fields=["title", "text"])


def remove_post(turn: Turn, *, deed: int) -> None:
    _post(turn, deed).delete()


def version_of(post: Deed) -> str:
    return hashlib.sha256(json.dumps([post.title, post.text]).encode()).hexdigest()[:16]


def _post(turn: Turn, deed: int) -> Deed:
    if (post := turn.campaign.deeds.filter(kind=Deed.Kind.POST, pk=deed).first()) is None:
        raise Stale("That post has been removed.")
    return post
