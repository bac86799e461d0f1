"""The pack's placement rules, laid over one battle's table.

What is not known yet binds nothing: zones before the mission and roles, ruins without a map.
"""

from collections.abc import Iterator

from battles.table.geometry import HAIR, Point, Polygon
from battles.table.pieces import Piece, distance
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.deployment import half_of, zone_of, zones_of
from battles.theatres.hive_war.markers.areas import Area, Condition
from battles.theatres.hive_war.markers.kinds import Siting, sitings
from battles.theatres.hive_war.terrain import BUILDING, RUIN, ruins_in
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Site


def legal_area(brief: Brief, side: SideBrief, siting: Siting, index: int) -> Area:
    """Where one of a pick's markers may go, given every other marker that the brief holds."""
    apart = list(spacing(brief, side, siting, index))
    return [[*group, *apart] for group in site_area(brief, side, siting)]


def site_area(brief: Brief, side: SideBrief, siting: Siting) -> Area:
    return [
        [*_by_zones(brief, side, site), *_by_ruins(brief, side, siting, site)]
        for site in siting.placement.sites
    ]


def _by_zones(brief: Brief, side: SideBrief, site: Site) -> Iterator[Condition]:
    every = zones_of(brief)
    if site.beyond_zones and every:
        shapes = tuple(shape for zone in every for shape in zone.shapes)
        words = f'over {site.beyond_zones}" from both zones'
        yield Condition(words, shapes, site.beyond_zones, beyond=True)
    own = zone_of(brief, side.letter)
    if own is None:
        return
    if site.zone == "own":
        yield Condition("in its own zone", own.shapes)
    elif site.zone == "outside-enemy":
        enemy = next(zone for zone in every if zone.letter != side.letter)
        yield Condition("outside the enemy zone", enemy.shapes, beyond=True)
    if reach := site.beyond_own_zone:
        yield Condition(f'over {reach}" from its own zone', own.shapes, reach, beyond=True)
    if site.own_half:
        yield Condition("in its own half", (half_of(brief, side.letter),))


def _by_ruins(brief: Brief, side: SideBrief, siting: Siting, site: Site) -> Iterator[Condition]:
    ruins, which = ruins_in(brief.pieces), "a ruin"
    if site.near_ruin is None or not ruins:
        return
    if site.ruins == "target":
        ruins, which = [ruin for ruin in ruins if ruin.number in siting.target.ruins], "its ruin"
    elif site.ruins == "own-half" and zone_of(brief, side.letter):
        half = half_of(brief, side.letter)
        ruins, which = [r for r in ruins if _is_in(r.centre, half)], "a ruin in its own half"
    if siting.placement.level == "upper":
        ruins, which = [ruin for ruin in ruins if ruin.levels], f"{which} with an upper level"
    words = f'within {site.near_ruin}" of {which}' if site.near_ruin else f"on {which}"
    yield Condition(words, tuple(ruin.outline for ruin in ruins), site.near_ruin)


def spacing(brief: Brief, side: SideBrief, siting: Siting, index: int) -> Iterator[Condition]:
    kind = siting.placement.spacing
    if kind is None:
        return
    # A clash with the opponent's traps would give them away, so those never count.
    owners = (side,) if kind == "trap" else brief.sides
    others = tuple(
        ((marker.x, marker.y),)
        for owner in owners
        for each in sitings(owner)
        if each.placement.spacing == kind
        for marker in each.markers
        if (owner.letter, marker.pick, marker.index) != (side.letter, siting.pick.id, index)
    )
    apart = siting.placement.apart or pack().rules[kind].figures["apart"]
    if kind == "trap":
        words = f"at least {apart}\" from its side's other traps"
        yield Condition(words, others, apart - 2 * HAIR, beyond=True)
    else:
        yield Condition(f'over {apart}" from every other {kind} marker', others, apart, beyond=True)


def levels_allowed(brief: Brief, siting: Siting, point: Point) -> range:
    """Empty where it needs a floor that is not there."""
    floors = (p for p in brief.pieces if p.kind in (RUIN, BUILDING) and _is_in(point, p.outline))
    top = max((piece.levels for piece in floors), default=0)
    return {
        "ground": range(1),
        "upper": range(1, top + 1),
        "top": range(top, top + 1),
        None: range(top + 1),
    }[siting.placement.level]


def usual_level(brief: Brief, siting: Siting, point: Point) -> int:
    """The ground, or for a marker that must be up high, the top."""
    allowed = levels_allowed(brief, siting, point)
    return allowed[-1] if allowed and siting.placement.level else 0


def ruin_zone(siting: Siting) -> str | None:
    return (siting.pick.free and siting.placement.free_ruin_zone) or siting.placement.ruin_zone


def ruins_by_zone(brief: Brief, side: SideBrief, siting: Siting) -> list[Piece]:
    """The ruins that a pick may name, as far as zones decide it."""
    ruins, rule, own = ruins_in(brief.pieces), ruin_zone(siting), zone_of(brief, side.letter)
    if rule is None or own is None:
        return ruins
    return [ruin for ruin in ruins if _is_in(ruin.centre, *own.shapes) == (rule == "own")]


def legal_ruins(brief: Brief, side: SideBrief, siting: Siting) -> list[Piece]:
    """Those less the ones that another of the side's picks has taken."""
    taken = {
        number
        for other in sitings(side)
        if other.pick != siting.pick and siting.exclusive and other.exclusive == siting.exclusive
        for number in other.target.ruins
    }
    return [ruin for ruin in ruins_by_zone(brief, side, siting) if ruin.number not in taken]


def _is_in(point: Point, *shapes: Polygon) -> bool:
    return any(distance(point, shape) <= HAIR for shape in shapes)
