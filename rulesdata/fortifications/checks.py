"""Every limit that the rules put on a side's defences."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal

from rulesdata.army import format_points
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.pack import figure, pack
from rulesdata.fortifications.structures import Concealed, Structure, joined_pairs
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem, Severity

ELDAR, IMPERIAL_GUARD = "eldar", "imperial-guard"
ENDS = 2
TOWERS = (kinds.TOWER, kinds.STRONGHOLD)
JOINS = (
    {kinds.WALL},
    {kinds.WALL, kinds.TOWER},
    {kinds.WALL, kinds.BUNKER},
    {kinds.WALL, kinds.BUILDING},
    {kinds.TRENCH},
    {kinds.EMPLACEMENT},
)


def may_join(one: str, other: str) -> bool:
    return {one, other} in JOINS


def most_ports(slits: int) -> int:
    return slits // figure("firing-ports", "slits_per_port")


def markers_needed(bunkers: int) -> int:
    return math.ceil(bunkers / figure("concealed-bunker", "per_marker"))


def cost(structure: Structure) -> int:
    jammer = figure("teleport-jammer", "points") if structure.jammer else 0
    return structure.datafax.points + structure.extra_points + jammer


def points_to_add(structures: Iterable[Structure]) -> int:
    """What the roster has not paid for already."""
    return sum(cost(each) for each in structures if not each.on_roster)


def concealed_points(concealed: Iterable[Concealed]) -> int:
    return sum(each.points for each in concealed if not each.on_roster)


def check_defences(
    structures: Sequence[Structure], side: str, faction: str, opposing: str = ""
) -> list[Problem]:
    """`structures` are both sides'. Nothing here depends on a secret."""
    own = [each for each in structures if each.side == side]
    problems = [
        problem
        for each in own
        for problem in (*_ports(each), *_turret(each, faction), *_roof(each), *_access(each))
    ]
    if own and not faction:
        message = "Name your faction, which decides the weapons that your defences may take."
        problems.insert(0, Problem("no-faction", Severity.WARNING, message))
    wraith_towers = _wraith_towers(structures, side, (faction, opposing))
    return [*problems, *_relays(own), *wraith_towers, *_joins(own)]


def check_total(total: Decimal | int, limit: int | None, what: str) -> list[Problem]:
    if not limit or total <= limit:
        return []
    message = (
        f"{what} {format_points(total)} points, {format_points(total - limit)} over the limit "
        f"of {limit:,}. Drop something, or agree a higher limit."
    )
    return [Problem("points-limit", Severity.BREACH, message)]


def check_concealed(marker: Structure, concealed: Concealed | None) -> list[Problem]:
    """For the owner's eyes alone."""
    if concealed is None:
        message = f"{marker.title} stands for no bunkers yet. Say how many, and save."
        return [Problem("marker-empty", Severity.WARNING, message, marker.id)]
    problems, bunkers, room = [], concealed.bunkers, concealed.datafax.capacity
    if (needed := markers_needed(bunkers)) > 1:
        problems += _breach(
            "bunkers-to-markers",
            marker,
            f"stands for {bunkers} bunkers, but a marker takes at most "
            f"{figure('concealed-bunker', 'per_marker')}. Share them among {needed} markers.",
        )
    if room and concealed.models > room * bunkers:
        problems += _breach(
            "squad-unhoused",
            marker,
            f"has room for {counted(room * bunkers, 'model')}, not {concealed.models}. The whole "
            f"squad must be housed, which takes {math.ceil(concealed.models / room)} bunkers.",
        )
    return problems


def _breach(code: str, structure: Structure, words: str) -> list[Problem]:
    return [Problem(code, Severity.BREACH, f"{structure.title} {words}", structure.id)]


def _ports(each: Structure) -> Iterator[Problem]:
    if each.ports and (each.kind == kinds.WALL or each.kind not in kinds.FORTIFICATIONS):
        yield from _breach("ports-barred", each, "may not carry Firing Ports. Take them off.")
    elif each.ports > (most := most_ports(each.slits)):
        yield from _breach(
            "ports-to-slits",
            each,
            f"has {counted(each.ports, 'Firing Port')}, but only one Vision Slit in "
            f"{figure('firing-ports', 'slits_per_port')} may become one, so its "
            f"{counted(each.slits, 'slit')} can give {most}. Take {each.ports - most} off.",
        )


def _turret(each: Structure, faction: str) -> Iterator[Problem]:
    if each.jammer and each.kind != kinds.STRONGHOLD:
        words = "has a teleport jammer, which only a stronghold may carry. Take it off."
        yield from _breach("jammer-barred", each, words)
    if each.turret and each.kind not in TOWERS:
        words = "is no battle tower or stronghold, so it takes no turret or relay. Take it off."
        yield from _breach("turret-barred", each, words)
    elif each.turret == kinds.COMMAND_RELAY and faction != IMPERIAL_GUARD:
        words = "has a command relay, which only the Imperial Guard may buy. Take it off."
        yield from _breach("relay-faction", each, words)
    elif each.turret == kinds.ANTI_SKIMMER:
        mount = pack().mounts.get(each.mount)
        if each.kind != kinds.STRONGHOLD:
            words = "is no stronghold, so it takes no anti-skimmer weapon. Choose a Support Weapon."
            yield from _breach("anti-skimmer-barred", each, words)
        elif mount is None:
            message = f"{each.title} has an anti-skimmer turret with no weapon. Choose one."
            yield Problem("mount-missing", Severity.WARNING, message, each.id)
        elif not mount.open_to(faction):
            words = f"has a mount for {mount.only} only: {mount.name.lower()}. Choose another."
            yield from _breach("mount-faction", each, words)


def _roof(each: Structure) -> Iterator[Problem]:
    # A stronghold's roof weapon can stand on one of its bunkers.
    is_manned = each.roof_troops or (each.roof_weapon and each.kind == kinds.TOWER)
    if is_manned and each.turret in (kinds.SUPPORT_WEAPON, kinds.ANTI_SKIMMER):
        words = "has a turret, so no troops stand on the tower's roof. Give up one or the other."
        yield from _breach("roof-and-turret", each, words)
    if "molemortar" in "".join(filter(str.isalpha, each.roof_weapon.casefold())):
        words = "has a Mole Mortar on its roof, where none may be set up. Put it on the ground."
        yield from _breach("mole-mortar-on-roof", each, words)
    elif each.roof_weapon and not each.datafax.roof_takes_weapon:
        words = "has a Support Weapon on its roof, which its datafax does not allow. Take it off."
        yield from _breach("roof-weapon-barred", each, words)


def _access(each: Structure) -> Iterator[Problem]:
    doors = figure("wall-section", "doors")
    if each.kind == kinds.WALL and (each.doors, each.trapdoors) != (doors, 0):
        words = f"must have {doors} doors, one at each end, and no trapdoor. Mend its datafax."
        yield from _breach("wall-access", each, words)
    elif each.kind == kinds.TOWER and not (each.doors and each.trapdoors):
        words = "is entered by a door and then a trapdoor, so it needs both. Mend its datafax."
        yield from _breach("tower-access", each, words)
    elif each.kind in (kinds.BUNKER, kinds.STRONGHOLD) and not each.doors:
        message = f"{each.title} has no door, so nobody can enter. Give its datafax one."
        yield Problem("no-door", Severity.WARNING, message, each.id)


def _relays(own: Sequence[Structure]) -> Iterator[Problem]:
    relays = [each for each in own if each.turret == kinds.COMMAND_RELAY]
    most = figure("command-relay", "most")
    for each in relays[most:]:
        words = f"has a command relay, as {relays[0].title} does, but a force may have {most}."
        yield from _breach("relay-count", each, f"{words} Take it off.")


def _wraith_towers(
    structures: Sequence[Structure], side: str, factions: Collection[str]
) -> Iterator[Problem]:
    towers = [each for each in structures if each.kind == kinds.WRAITH_TOWER]
    most = figure("wraith-tower", "most")
    for place, each in enumerate(sorted(towers, key=lambda tower: tower.number)):
        if each.side == side and ELDAR not in factions:
            words = "needs an Eldar force in the battle. Name one side Eldar, or remove it."
            yield from _breach("wraith-faction", each, words)
        if each.side == side and place >= most:
            words = f"is one too many: a battle holds {counted(most, 'wraith tower')}. Remove it."
            yield from _breach("wraith-count", each, words)


def _joins(own: Sequence[Structure]) -> Iterator[Problem]:
    for one, other in joined_pairs(own):
        if kinds.STRONGHOLD in (one.kind, other.kind):
            words = f"is joined to {other.title}, but nothing may join a stronghold. Part them."
            yield from _breach("stronghold-joined", one, words)
        elif not may_join(one.kind, other.kind):
            words = f"is joined to {other.title}, which the rules do not provide for. Part them."
            yield from _breach("join-barred", one, words)
    for each in own:
        met = [other.title for other in own if other.id in each.joins]
        if each.kind in (kinds.WALL, kinds.EMPLACEMENT) and len(met) > ENDS:
            words = f"has {ENDS} ends, but is joined to {listed(met)}. Keep {ENDS} of them."
            yield from _breach("too-many-joins", each, words)
