"""Reads a campaign's facts, in the same few queries however many battles it has."""

from collections import defaultdict
from collections.abc import Iterator

from battles.campaigns.models import Campaign, Deed, District, Entrant, Fixture
from battles.campaigns.rules.facts import Award, Facts, Fighter, Handover, Outcome, Scoring
from battles.campaigns.rules.war import War, fold
from battles.models import Result

COUNTED = ("A", "B", "draw")
"""A battle that was abandoned or voided counts for nothing."""


def war_of(campaign: Campaign, until: int | None = None) -> War:
    return fold(facts_of(campaign), until)


def war_over(district: District) -> War:
    """Cheaper, and right only about that district."""
    return fold(facts_of(district.campaign, district))


def facts_of(campaign: Campaign, only: District | None = None) -> Facts:
    # Events are read first, so that whatever they name is there when the rest is read.
    events = (*_outcomes(campaign, only), *_deeds(campaign))
    return Facts(
        Scoring(
            campaign.win_points, campaign.draw_points, campaign.loss_points, campaign.bye_points
        ),
        tuple(campaign.members.values_list("pk", flat=True)),
        tuple(campaign.factions.values_list("pk", flat=True)),
        dict(campaign.districts.values_list("pk", "first_holder")),
        events,
    )


def _outcomes(campaign: Campaign, only: District | None) -> Iterator[Outcome]:
    fixtures = campaign.fixtures.exclude(state__in=(Fixture.State.OFFERED, Fixture.State.CANCELLED))
    of_fixtures = {"fixture__district": only} if only else {"fixture__campaign": campaign}
    if only:
        fixtures = fixtures.filter(district=only)
    columns = ("pk", "round__number", "created_at", "kind", "state", "forfeited_by")
    rows = list(fixtures.values_list(*columns, "district", "battle"))
    sides = defaultdict[tuple[int, str], tuple[Fighter, ...]](tuple)
    entrants = Entrant.objects.filter(**of_fixtures).order_by("pk")
    for key, letter, member, faction in entrants.values_list(
        "fixture", "letter", "member", "faction"
    ):
        sides[key, letter] += ((member, faction),)
    confirmed = Result.objects.filter(
        battle__in=fixtures.values("battle"), status=Result.Status.CONFIRMED
    )
    # The last that was confirmed stands.
    results = {row[0]: row[1:] for row in confirmed.values_list("battle", "winner", "fallen")}

    for key, number, made, kind, state, forfeited_by, district, battle in rows:
        place, a, b = (number, made, key), sides[key, "A"], sides[key, "B"]
        winner, fallen = results.get(battle, ("", ()))
        if kind == Fixture.Kind.BYE:
            yield Outcome(place, key, "bye", a, b, "")
        elif state == Fixture.State.FORFEITED:
            yield Outcome(place, key, "forfeit", a, b, {"A": "B", "B": "A"}.get(forfeited_by, ""))
        elif winner in COUNTED:
            yield Outcome(place, key, "played", a, b, winner, district, battle, tuple(fallen))


def _deeds(campaign: Campaign) -> Iterator[Award | Handover]:
    for deed in campaign.deeds.filter(kind__in=(Deed.Kind.POINTS, Deed.Kind.HOLDER)):
        place = (deed.round_number, deed.created_at, deed.pk)
        if deed.kind == Deed.Kind.POINTS:
            yield Award(place, deed.member_id, deed.faction_id, deed.amount)
        elif deed.district_id is not None:
            yield Handover(place, deed.district_id, deed.faction_id)
