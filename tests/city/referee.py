"""Step 5 and the missions' needs, written out again with none of the product's code or figures."""

import cmath
import math
from itertools import combinations, pairwise

RUINS = {"ash": (3, 4), "rubble": (5, 7), "inferno": (8, 99)}
BETWEEN_SHORT_EDGES = ("street-by-street", "desperate-defence")
IN_QUARTERS = ("the-vital-ground", "assassination-in-the-ruins")
WITH_ROLES = ("desperate-defence", "the-gauntlet", "assassination-in-the-ruins")
ON_STREETS = ("street", "rubble", "barricade", "razor-wire", "tank-traps")
HAIR = 1e-3


def turn(piece):
    return cmath.rect(1, math.radians(piece.angle))


def corners(piece):
    offsets = (complex(i * piece.width, j * piece.depth) / 2 for i in (-1, 1) for j in (-1, 1))
    return [complex(piece.x, piece.y) + offset * turn(piece) for offset in offsets]


def seen_from(piece, point):
    return (point - complex(piece.x, piece.y)) / turn(piece)


def to_point(piece, point):
    at = seen_from(piece, point)
    return math.hypot(
        max(abs(at.real) - piece.width / 2, 0), max(abs(at.imag) - piece.depth / 2, 0)
    )


def clears(one, other):
    """Whether one of the first piece's sides has all of the other beyond it."""
    points = [seen_from(one, corner) for corner in corners(other)]
    return any(
        min(sign * part(point) for point in points) > half
        for part, half in ((lambda z: z.real, one.width / 2), (lambda z: z.imag, one.depth / 2))
        for sign in (1, -1)
    )


def apart(one, other):
    if not clears(one, other) and not clears(other, one):
        return 0
    return min(to_point(a, point) for a, b in ((one, other), (other, one)) for point in corners(b))


def towards_far_side(mission, table, ruin):
    """Negative in the half at the top or left, and positive in the other."""
    across, down = ruin.x / table[0] - 0.5, ruin.y / table[1] - 0.5
    if mission in IN_QUARTERS:
        return across + down
    return across if (mission in BETWEEN_SHORT_EDGES) == (table[0] >= table[1]) else down


def faults(pieces, mission, density, table):
    ruins = sorted((p for p in pieces if p.kind == "ruin"), key=lambda ruin: ruin.number)
    least, most = RUINS[density]
    if not least <= len(ruins) <= most:
        yield f"{len(ruins)} ruins"
    if [ruin.number for ruin in ruins] != list(range(1, len(ruins) + 1)):
        yield "misnumbered"
    if len({piece.id for piece in pieces}) != len(pieces):
        yield "an id is repeated"
    if [ruin.levels for ruin in ruins[:2]] != sorted((r.levels for r in ruins), reverse=True)[:2]:
        yield "the tallest are not first"
    if to_point(ruins[0], complex(*table) / 2) > 8 + HAIR:
        yield "ruin 1 is far from the centre"
    for last, ruin in pairwise(ruins[:least]):
        if apart(last, ruin) > 8 + HAIR:
            yield f"ruin {ruin.number} breaks the chain"
    for piece in pieces:
        for at in corners(piece):
            if not (-HAIR <= at.real <= table[0] + HAIR and -HAIR <= at.imag <= table[1] + HAIR):
                yield f"{piece} is off the table"
    yield from _crowding(pieces)
    yield from _mission_faults(ruins, mission, table)


def _crowding(pieces):
    reach = {piece: math.hypot(piece.width, piece.depth) / 2 for piece in pieces}
    for (one, a), (other, b) in combinations(reach.items(), 2):
        if math.hypot(one.x - other.x, one.y - other.y) > a + b + 3:
            continue
        kinds, between = {one.kind, other.kind}, apart(one, other)
        joined = "street" in kinds and kinds <= set(ON_STREETS) and between < 0.02
        if between < (3 if kinds == {"ruin"} else 2) - HAIR and not joined:
            yield f"{one} is {between} from {other}"


def _mission_faults(ruins, mission, table):
    sides = [towards_far_side(mission, table, ruin) for ruin in ruins]
    for line in (-1e-4, 1e-4):
        near = sum(side < line for side in sides)
        if mission not in WITH_ROLES and abs(2 * near - len(ruins)) > 1:
            yield f"one half has {near} of {len(ruins)} ruins"
    if mission == "desperate-defence":
        length = max(table)
        depth = 12 if table[0] == table[1] else max(12, min(24, length / 2 - 12))
        if not any((ruin.x if table[0] >= table[1] else ruin.y) < depth for ruin in ruins):
            yield "the Defender's zone has no ruin"
