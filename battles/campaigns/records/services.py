"""Writes to the records: an organiser's points and posts, and the fates of a player's units."""

import hashlib
import json
from collections.abc import Mapping

from django.db import transaction

from battles.campaigns.models import Deed, UnitRecord
from battles.campaigns.records.service_record import actions_of
from battles.campaigns.writing import Writer, current_round_number
from hivewar_site.locks import locking
from hivewar_site.writes import Refused, Stale
from rosters.models import Roster


def award_points(
    writer: Writer,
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
    campaign = writer.campaign
    if member is not None:
        if (found := campaign.members.filter(pk=member).first()) is None:
            raise Stale("That player is no longer in the campaign.")
        faction = found.faction_id if with_faction else None
    elif faction is None or not campaign.factions.filter(pk=faction).exists():
        raise Stale("That faction is no longer in the campaign.")
    return campaign.deeds.create(
        kind=Deed.Kind.POINTS,
        by=writer.player,
        round_number=round_number,
        member_id=member,
        faction_id=faction,
        amount=points,
        text=reason,
    )


def write_post(writer: Writer, *, title: str, text: str) -> Deed:
    number = current_round_number(writer.campaign)
    return writer.campaign.deeds.create(
        kind=Deed.Kind.POST, by=writer.player, round_number=number, title=title, text=text
    )


def edit_post(writer: Writer, *, deed: int, seen: str, title: str, text: str) -> None:
    post = _post(writer, deed)
    if seen != version_of(post):
        raise Stale(
            "This post was changed while you were writing. Read it in the chronicle, "
            "or save again to replace it with yours."
        )
    post.title, post.text = title, text
    post.save(update_fields=["title", "text"])


def remove_post(writer: Writer, *, deed: int) -> None:
    _post(writer, deed).delete()


def record_units(roster: Roster, *, battle: str, changes: Mapping[str, Mapping[str, str]]) -> None:
    """`changes` holds a new "fate" or "honour", or both, by unit's id."""
    with transaction.atomic():
        locking(Roster.objects.filter(pk=roster.pk)).first()
        if not (found := actions_of(roster, battle=battle)):
            raise Stale("That battle is no longer in this roster's record.")
        if not changes.keys() <= {each.unit.id for each in found[0].units}:
            raise Refused("That unit did not fight in this battle.")
        for unit_id, fields in changes.items():
            UnitRecord.objects.update_or_create(
                roster=roster, battle=found[0].battle, unit_id=unit_id, defaults=dict(fields)
            )


def version_of(post: Deed) -> str:
    return hashlib.sha256(json.dumps([post.title, post.text]).encode()).hexdigest()[:16]


def _post(writer: Writer, deed: int) -> Deed:
    if (post := writer.campaign.deeds.filter(kind=Deed.Kind.POST, pk=deed).first()) is None:
        raise Stale("That post has been removed.")
    return post
