"""Feeds the matching and the proposals from a campaign's rows, and writes the tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.urls import reverse

from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, District, Entrant, Fixture, Member, Round
from battles.campaigns.pairing.rules.matching import Contender
from battles.campaigns.pairing.rules.proposals import Clash, Game, Proposal, Site, propose
from battles.campaigns.word.mail import tell
from battles.campaigns.writing import Turn
from battles.theatres.base import theatres
from hivewar_site.writes import Stale

NEVER_MET = (Fixture.State.OFFERED, Fixture.State.CANCELLED, Fixture.State.FORFEITED)
Pair = tuple[Member, Member]


class Past(NamedTuple):
    """One member's tables so far, whether or not their results are in."""

    met: list[int]
    played: list[Game]
    roles: Counter[str]


class Planner:
    """Reads the campaign once, as it stands when the planner is made."""

    def __init__(self, campaign: Campaign, round: Round, seed: str = "") -> None:
        self.campaign, self.round = campaign, round
        self.seed = seed or f"{round.number}:{round.version}"
        self.war = war_of(campaign)
        self.pasts = _pasts(campaign)

    def contender(self, member: Member, owes: Iterable[int] = ()) -> Contender:
        past, points = self.pasts[member.pk], self.war.members[member.pk].points
        byes, met = past.roles["bye"], tuple(past.met)
        return Contender(member.pk, member.faction_id, points, byes, met, frozenset(owes))

    def proposals(self, pairs: Sequence[Pair]) -> list[Proposal]:
        others = list(live(self.round).values_list("district", "theatre", "mission"))
        return propose(
            [self._clash(*pair) for pair in pairs],
            self._sites(),
            {slug: list(names) for slug, names in allowed_missions(self.campaign).items()},
            taken={district for district, _, _ in others},
            in_use=[(theatre, mission) for _, theatre, mission in others],
            seed=self.seed,
        )

    def seat(self, pairs: Sequence[Pair]) -> list[Fixture]:
        """A new table for each pair, with its proposal."""
        fixtures = Fixture.objects.bulk_create(
            Fixture(
                campaign=self.campaign,
                round=self.round,
                table=number,
                district_id=proposal.district,
                attacker=proposal.attacker,
                theatre=proposal.theatre,
                mission=proposal.mission,
            )
            for proposal, number in zip(
                self.proposals(pairs), free_numbers(self.round), strict=False
            )
        )
        Entrant.objects.bulk_create(
            Entrant(fixture=fixture, letter=letter, member=member, faction_id=member.faction_id)
            for fixture, pair in zip(fixtures, pairs, strict=True)
            for letter, member in zip("AB", pair, strict=True)
        )
        return fixtures

    def _clash(self, a: Member, b: Member) -> Clash:
        ours, theirs = self.pasts[a.pk], self.pasts[b.pk]
        attacks = (ours.roles["attacker"], theirs.roles["attacker"])
        return Clash((a.faction_id, b.faction_id), attacks, (*ours.played, *theirs.played))

    def _sites(self) -> list[Site]:
        borders = defaultdict[int, set[int]](set)
        districts = District.objects.filter(campaign=self.campaign)
        for key, other in districts.values_list("pk", "neighbours"):
            borders[key].add(other)
        return [
            Site(key, theatre, self.war.districts[key].holder, frozenset(borders[key]))
            for key, theatre in districts.values_list("pk", "theatre")
        ]


def _pasts(campaign: Campaign) -> dict[int, Past]:
    entrants = Entrant.objects.filter(fixture__campaign=campaign).order_by("pk")
    columns = ("fixture__kind", "fixture__attacker", "fixture__theatre", "fixture__mission")
    rows = list(
        entrants.exclude(fixture__state__in=NEVER_MET).values_list(
            "fixture", "letter", "member", *columns
        )
    )
    sides = defaultdict[tuple[int, str], list[int]](list)
    for key, letter, member, *_ in rows:
        sides[key, letter].append(member)
    pasts = defaultdict[int, Past](lambda: Past([], [], Counter()))
    for key, letter, member, kind, attacker, theatre, mission in rows:
        past = pasts[member]
        if kind == Fixture.Kind.BYE:
            past.roles["bye"] += 1
        else:
            past.met.extend(sides[key, "B" if letter == "A" else "A"])
            past.played.append((theatre, mission))
            past.roles["attacker"] += letter == attacker
    return pasts


def allowed_missions(campaign: Campaign) -> dict[str, dict[str, str]]:
    """By theatre, the names by slug."""
    allowed = {}
    for slug in campaign.theatres:
        if theatre := theatres().get(slug):
            chosen, names = campaign.missions.get(slug), theatre.missions()
            allowed[slug] = {key: names[key] for key in names if not chosen or key in chosen}
    return allowed


def live(round: Round) -> QuerySet[Fixture]:
    return round.fixtures.exclude(state__in=(Fixture.State.OFFERED, Fixture.State.CANCELLED))


def free_numbers(round: Round) -> Iterator[int]:
    """A cancelled table's number is used again, as the table itself is."""
    used = set(live(round).values_list("table", flat=True))
    return (number for number in count(1) if number not in used)


def round_of(turn: Turn, number: int, seen: int | None = None) -> Round:
    found = turn.campaign.rounds.filter(number=number).first()
    if found is None:
        raise Stale("That round is no longer in the campaign.")
    if seen is not None and seen != found.version:
        raise Stale("The round has just been changed. Look at it again.")
    return found


def touch(round: Round) -> None:
    Round.objects.filter(pk=round.pk).update(version=F("version") + 1)
    round.refresh_from_db(fields=["version"])


def tell_of(
    campaign: Campaign, round: Round, members: Iterable[Member], subject: str, text: str
) -> None:
    tell(
        members, subject, text, reverse("campaigns:round", args=[campaign.public_id, round.number])
    )
