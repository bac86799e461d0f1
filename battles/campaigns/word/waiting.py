"""What waits on a player, in the same few queries however many campaigns they are in."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Exists, Max, OuterRef, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from battles.campaigns.models import Campaign, Entrant, Fixture, Member, Round
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.word.engagements import Engagement, engagements, last_report, last_status
from battles.models import Result
from hivewar_site.accounts.models import Player

LIVE = (Fixture.State.OFFERED, Fixture.State.SET, Fixture.State.POSTPONED)
URGENCY = ("Confirm", "Settle", "Answer", "Pair", "Play", "Postponed")


@dataclass(frozen=True)
class Call:
    verb: str
    title: str
    facts: list[str]
    url: str
    date: datetime.date | None = None
    confirms_at: datetime.datetime | None = None


def campaigns_of(player: Player) -> list[Campaign]:
    mine = Q(pk__in=player.memberships.values("campaign"))
    mine |= Q(pk__in=player.organised_campaigns.values("pk"))
    return list(Campaign.objects.filter(mine).defer("hive").order_by("ended", "-pk"))


def waiting_on(player: Player) -> list[Call]:
    """The most pressing first."""
    calls = [*_tables(player), *_disputes(player), *_rounds_to_pair(player)]
    return sorted(calls, key=lambda call: URGENCY.index(call.verb))


def _tables(player: Player) -> Iterator[Call]:
    # An OR across a join could use neither index, and would read every entrant on the site.
    own = Q(member__in=player.memberships.values("pk"), stand_in=None)
    entries = (
        Entrant.objects.filter(Q(stand_in=player) | own)
        .filter(fixture__state__in=LIVE, fixture__campaign__ended=False)
        .alias(last=last_status())
        .filter(last__in=("", Result.Status.REPORTED))
    )
    for each in engagements(entries):
        if call := _call_to(each):
            yield call


def _call_to(each: Engagement) -> Call | None:
    fixture = each.fixture
    facts = [fixture.campaign.name, *each.facts]
    if fixture.state == Fixture.State.OFFERED:
        # Side A made the challenge.
        url = reverse("campaigns:round", args=[fixture.campaign.public_id, fixture.round.number])
        call = Call("Answer", f"A challenge from {each.opponents}", facts, url, fixture.date)
        return call if each.letter == "B" else None
    if each.status is None:
        verb = "Postponed" if fixture.state == Fixture.State.POSTPONED else "Play"
        return Call(verb, f"Your table against {each.opponents}", facts, each.url, fixture.date)
    if each.reported_by == each.letter or (each.confirms_at and each.confirms_at <= timezone.now()):
        return None
    title = f"The result against {each.opponents}"
    return Call("Confirm", title, facts, each.url, confirms_at=each.confirms_at)


def _disputes(player: Player) -> Iterator[Call]:
    disputed = (
        Fixture.objects.filter(campaign__organisers=player, campaign__ended=False, state__in=LIVE)
        .alias(last=last_report("status", "battle"))
        .filter(last=Result.Status.DISPUTED)
    )
    for fixture in disputed.select_related("campaign", "round").defer("campaign__hive"):
        url = reverse("campaigns:table", args=[fixture.campaign.public_id, fixture.public_id])
        facts = [fixture.campaign.name, str(fixture.round), str(fixture)]
        yield Call("Settle", "A disputed result", facts, url)


def _rounds_to_pair(player: Player) -> Iterator[Call]:
    """The first round with no tables, once its date has come or the earlier ones are played."""
    fixtures = Fixture.objects.filter(campaign=OuterRef("campaign"))
    paired = fixtures.exclude(state=Fixture.State.CANCELLED).exclude(kind=Fixture.Kind.CHALLENGE)
    unplayed = (
        paired.filter(state=Fixture.State.SET, kind=Fixture.Kind.PAIRED)
        .alias(last=last_status("battle"))
        .filter(last="")
    )
    playing = Member.objects.filter(campaign=OuterRef("campaign"), dropped=False).order_by()
    latest = paired.order_by().values("campaign").annotate(last=Max("round__number"))
    rounds = (
        Round.objects.filter(campaign__organisers=player, campaign__ended=False)
        .exclude(campaign__preset__in=[key for key, each in PRESETS.items() if each.by_challenge])
        .alias(players=playing.values("campaign").annotate(n=Count("pk")).values("n"))
        .filter(players__gte=2, number__gt=Coalesce(latest.values("last"), 0))
        .annotate(follows_unplayed=Exists(unplayed))
        .select_related("campaign")
        .defer("campaign__hive")
    )
    # Latest first, so that each campaign's earliest is the one that stays.
    for each in {each.campaign_id: each for each in rounds.order_by("-number")}.values():
        if not each.follows_unplayed or (each.starts and each.starts <= timezone.localdate()):
            url = reverse("campaigns:round", args=[each.campaign.public_id, each.number])
            yield Call("Pair", f"{each} has no tables yet", [each.campaign.name], url, each.starts)
