"""Adding, changing and removing a campaign's rounds."""

import datetime
from collections.abc import Mapping
from typing import Any

from django.db.models import Max

from battles.campaigns.models import Campaign, Deed, Fixture, Round
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.terms import OVERTAKEN
from battles.campaigns.writing import Writer
from hivewar_site.writes import Refused, Stale

MOST_ROUNDS = 100


def add_round(writer: Writer) -> None:
    """It follows the last, for as long and at the same limit."""
    last = writer.campaign.rounds.last() or Round(number=0)
    if last.number >= MOST_ROUNDS:
        raise Refused(f"A campaign holds at most {MOST_ROUNDS} rounds.")
    added = Round(campaign=writer.campaign, number=last.number + 1, points_limit=last.points_limit)
    if last.starts and last.ends:
        preset = PRESETS.get(writer.campaign.preset)
        is_one_day = preset is not None and not preset.days
        added.starts = last.ends + datetime.timedelta(0 if is_one_day else 1)
        added.ends = added.starts + (last.ends - last.starts)
    added.save()
    writer.note(f"added {added}.")


def change_round(writer: Writer, pk: int, values: Mapping[str, Any], seen: int) -> None:
    found = _round(writer, pk)
    if seen != found.version:
        raise Stale(OVERTAKEN)
    words = {"name": "name", "starts": "dates", "ends": "dates", "points_limit": "points limit"}
    changed = dict.fromkeys(words[key] for key in values if getattr(found, key) != values[key])
    if changed:
        writer.campaign.rounds.filter(pk=pk).update(**values, version=seen + 1)
        writer.note(f"changed the {' and '.join(changed)} of round {found.number}.")


def last_round_in_use(campaign: Campaign) -> int:
    """Those after it are empty, and can be renumbered without rewriting any history."""
    tables = campaign.fixtures.exclude(state=Fixture.State.CANCELLED, battle=None)
    deeds = campaign.deeds.filter(kind__in=(Deed.Kind.POINTS, Deed.Kind.HOLDER))
    paired = tables.aggregate(last=Max("round__number"))["last"]
    return max(paired or 0, deeds.aggregate(last=Max("round_number"))["last"] or 0)


def remove_round(writer: Writer, pk: int) -> None:
    campaign, found = writer.campaign, _round(writer, pk)
    if found.number <= last_round_in_use(campaign):
        raise Refused(f"The campaign has reached {found}, so it stays.")
    if campaign.rounds.count() == 1:
        raise Refused("A campaign needs at least one round.")
    found.fixtures.all().delete()
    found.delete()
    for later in campaign.rounds.filter(number__gt=found.number):
        later.number -= 1
        later.version += 1
        later.save()
    writer.note(f"removed {found}.")


def _round(writer: Writer, pk: int) -> Round:
    found = writer.campaign.rounds.filter(pk=pk).first()
    if found is None:
        raise Stale("That round has been removed.")
    return found
