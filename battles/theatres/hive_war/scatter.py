"""A city for an invented battle, with every pick put somewhere that its rule allows."""

import math
import random
from dataclasses import replace

from battles.theatres.hive_war.brief import Brief, Marker, SideBrief, Target
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.markers.checks import is_misplaced
from battles.theatres.hive_war.markers.kinds import is_secret, sitings
from battles.theatres.hive_war.markers.rules import legal_ruins, usual_level
from battles.theatres.hive_war.terrain import ruins_in

TRIES = 600
CLEARANCE = 4.5


def laid_out(brief: Brief, seed: str) -> Brief:
    return scattered(replace(brief, pieces=generate_city(brief, seed)), seed)


def scattered(brief: Brief, seed: str) -> Brief:
    """On the brief's own city, with both sides' secrets. A marker with no room is left off."""
    dice = random.Random(seed)
    for letter in "AB":
        brief = _with(brief, replace(brief.side(letter), targets=(), markers=()))
        for place in range(len(sitings(brief.side(letter)))):
            brief = _aim(brief, brief.side(letter), place, dice)
            siting = sitings(brief.side(letter))[place]
            for index in range(1, siting.most + 1) if siting.has_markers else ():
                brief = _place(brief, brief.side(letter), place, index, dice)
    return brief


def as_seen_by(brief: Brief, letter: str = "") -> Brief:
    """Without the secrets of any side but that one."""
    for side in brief.sides:
        hidden = {p.id for p in side.loadout.picks if is_secret(p) and side.letter != letter}
        seen = replace(
            side,
            targets=tuple(each for each in side.targets if each.pick not in hidden),
            markers=tuple(each for each in side.markers if each.pick not in hidden),
            is_own=side.letter == letter,
        )
        brief = _with(brief, seen)
    return brief


def _with(brief: Brief, side: SideBrief) -> Brief:
    a, b = (side if each.letter == side.letter else each for each in brief.sides)
    return replace(brief, sides=(a, b))


def _aim(brief: Brief, side: SideBrief, place: int, dice: random.Random) -> Brief:
    siting = sitings(side)[place]
    rolled = siting.placement.die or None
    numbers = [ruin.number for ruin in legal_ruins(brief, side, siting)] * siting.names_ruins
    ruins = tuple(sorted(dice.sample(numbers, min(len(numbers), rolled or 1))))
    target = Target(siting.pick.id, ruins, rolled=rolled)
    return _with(brief, replace(side, targets=(*side.targets, target)))


def _place(brief: Brief, side: SideBrief, place: int, index: int, dice: random.Random) -> Brief:
    siting = sitings(side)[place]
    width, depth = brief.table
    taken = [ruin.centre for ruin in ruins_in(brief.pieces)]
    taken += [(marker.x, marker.y) for each in brief.sides for marker in each.markers]
    for attempt in range(TRIES):
        x, y = dice.randrange(3, width - 2), dice.randrange(3, depth - 2)
        # At first, only where its code hides nothing on the map.
        if attempt < TRIES / 2 and any(math.dist((x, y), spot) < CLEARANCE for spot in taken):
            continue
        facing = 180 * (y < depth / 2)
        marker = Marker(siting.pick.id, index, x, y, facing, usual_level(brief, siting, (x, y)))
        if not is_misplaced(brief, side, siting, marker):
            return _with(brief, replace(side, markers=(*side.markers, marker)))
    return brief
