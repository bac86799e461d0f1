"""A district, an attacker and a mission for each table."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple

from battles.campaigns.pairing.rules.assignment import cheapest

LOTS = 16
Game = tuple[str, str]
"""A theatre and a mission."""


class Site(NamedTuple):
    id: int
    theatre: str
    holder: int | None
    neighbours: frozenset[int] = frozenset()


class Clash(NamedTuple):
    """A table's two sides, A and B."""

    factions: tuple[int | None, int | None]
    attacks: tuple[int, int] = (0, 0)
    """How often each has been the attacker."""
    played: tuple[Game, ...] = ()

    @property
    def can_take_ground(self) -> bool:
        return self.factions[0] != self.factions[1]


class Proposal(NamedTuple):
    district: int | None
    attacker: str
    theatre: str
    mission: str


class Aim(IntEnum):
    """What an attacker may go for, best first."""

    DEFENDERS_FRONT = 0
    OTHER_FRONT = 1
    DEFENDERS_REAR = 2
    OTHER_REAR = 3
    OWN_GROUND = 4


def front_of(faction: int | None, sites: Collection[Site]) -> set[int]:
    """What adjoins its ground and is not its own. A faction with no ground may strike anywhere."""
    held = {site.id for site in sites if faction is not None and site.holder == faction}
    return {site.id for site in sites if not held or site.neighbours & held} - held


def propose(
    clashes: Sequence[Clash],
    sites: Collection[Site],
    missions: Mapping[str, Sequence[str]],
    *,
    taken: Collection[int] = (),
    in_use: Iterable[Game] = (),
    seed: str = "",
) -> list[Proposal]:
    """`missions` has every theatre allowed. `taken` and `in_use` are the round's other tables'.

    When the districts run out a table has none, and same-faction games go without first.
    """
    lots, used = Random(seed), list(in_use)
    free = [site for site in sites if site.theatre in missions and site.id not in taken]
    targets = _targets(clashes, sites, sorted(free, key=lambda site: site.id), lots)
    proposals = []
    for index, clash in enumerate(clashes):
        site, attacker = targets.get(index, (None, ""))
        if site:
            theatre = site.theatre
        else:
            theatre = _freshest(
                list(missions), [t for t, _ in clash.played], [t for t, _ in used], lots
            )
        mission = _freshest(
            missions.get(theatre, ()),
            [m for t, m in clash.played if t == theatre],
            [m for t, m in used if t == theatre],
            lots,
        )
        used.append((theatre, mission))
        proposals.append(Proposal(site.id if site else None, attacker, theatre, mission))
    return proposals


def _targets(
    clashes: Sequence[Clash], sites: Collection[Site], free: Sequence[Site], lots: Random
) -> dict[int, tuple[Site, str]]:
    factions = {faction for clash in clashes for faction in clash.factions}
    fronts = {faction: front_of(faction, sites) for faction in factions}
    costs, targets = {}, {}
    for index, clash in enumerate(clashes):
        for node, site in enumerate(free, len(clashes)):
            aim, out_of_turn, lot, side = min(
                (
                    _aim(site, ours, clash.factions[1 - side], fronts[ours]),
                    clash.attacks[side] > clash.attacks[1 - side],
                    lots.randrange(LOTS),
                    side,
                )
                for side, ours in enumerate(clash.factions)
            )
            # A game that can move nothing has what the others leave.
            stakes = (0, aim > Aim.OTHER_FRONT, aim, 0) if clash.can_take_ground else (1, 0, 0, aim)
            costs[index, node] = (*stakes, out_of_turn, lot)
            targets[index, node] = (site, "AB"[side])
    return {edge[0]: targets[edge] for edge in cheapest(costs)}


def _aim(site: Site, attacker: int | None, defender: int | None, front: set[int]) -> Aim:
    is_defended = defender is not None and site.holder == defender
    if site.id in front:
        return Aim.DEFENDERS_FRONT if is_defended else Aim.OTHER_FRONT
    if site.holder == attacker:
        return Aim.OWN_GROUND
    return Aim.DEFENDERS_REAR if is_defended else Aim.OTHER_REAR


def _freshest(options: Sequence[str], played: list[str], used: list[str], lots: Random) -> str:
    """What the table's players have seen least, and then what the round has."""
    seen, nearby = Counter(played), Counter(used)
    return min(options, key=lambda each: (seen[each], nearby[each], lots.random()), default="")
