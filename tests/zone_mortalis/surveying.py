"""A board measured the slow and plain way, on whole inches, with none of the generator's code."""

import heapq
import math
from itertools import product

SQUARES = set(product(range(48), repeat=2))


def edges(piece):
    across, down = (piece.depth, piece.width) if piece.angle == 90 else (piece.width, piece.depth)
    return piece.x - across / 2, piece.y - down / 2, piece.x + across / 2, piece.y + down / 2


def squares_of(piece):
    left, top, right, bottom = edges(piece)
    columns, rows = range(int(left), math.ceil(right)), range(int(top), math.ceil(bottom))
    return set(product(columns, rows))


def of_kind(pieces, kind):
    return [piece for piece in pieces if piece.kind == kind]


def floor_of(pieces, solid=("wall",)):
    return SQUARES.difference(*(squares_of(piece) for piece in pieces if piece.kind in solid))


def zone_of(sections, zone):
    corners = [(each.x, each.y) for each in sections if each.zone == zone]
    return frozenset((x + i, y + j) for x, y in corners for i in range(12) for j in range(12))


def walks_from(start, floor):
    """Dijkstra's method, by a king's moves that cut no corners."""
    found, queue = {}, sorted((0, square) for square in start & floor)
    while queue:
        inches, (x, y) = heapq.heappop(queue)
        if (x, y) not in found:
            found[x, y] = inches
            for i, j in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if (i, j) not in found and (i, j) in floor and (i, y) in floor and (x, j) in floor:
                    heapq.heappush(queue, (inches + math.hypot(i - x, j - y), (i, j)))
    return found


def walk_to(point, walks):
    touching = product(*({math.floor(along - 0.01), math.floor(along)} for along in point))
    return min(walks[square] for square in touching if square in walks)


def rooms_of(floor):
    rooms = []
    while floor:
        rooms.append(set(walks_from({min(floor)}, floor)))
        floor = floor - rooms[-1]
    return rooms


def overlap(one, other):
    a, b = edges(one), edges(other)
    return all(min(a[i + 2], b[i + 2]) - max(a[i], b[i]) > 0.01 for i in (0, 1))
