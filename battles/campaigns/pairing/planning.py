"""Feeds the matching and the proposals from a campaign's rows, and writes the tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, District, Entrant, Fixture, Member, Round
from battles.campaigns.pairing.rounds import free_numbers, live
from battles.campaigns.pairing.rules.matching import Contender
from battles.campaigns.pairing.rules.proposals import Clash, Game, Proposal, Site, propose
from battles.play.game import enemy
from battles.theatres.base import theatres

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
        for key, neighbour in districts.values_list("pk", "neighbours"):
            borders[key].add(neighbour)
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
            past.met.extend(sides[key, enemy(letter)])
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
