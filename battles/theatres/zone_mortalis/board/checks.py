"""What to warn of on any board. The quantities are guidance, so nothing here is a breach."""

import math
from collections.abc import Iterator, Mapping, Sequence

from battles.table.geometry import Point
from battles.table.pieces import Piece, distance
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.fairness import (
    FAIR,
    INTERSECTIONS,
    ZONES,
    imbalance,
    zone_squares,
)
from battles.theatres.zone_mortalis.board.guidance import (
    LEEWAY,
    misfit,
    quantity_problems,
    warning,
)
from battles.theatres.zone_mortalis.board.kinds import (
    SECTION,
    SIDE,
    WALL,
    doors_in,
    length_of,
    thickness_of,
    title_of,
)
from battles.theatres.zone_mortalis.board.placing import is_legal_spot, legal_spots
from rulesdata.problems import Problem
from rulesdata.zone_mortalis.sections import Section

SMALLEST_ROOM = 4
"""Square inches. A smaller pocket between walls is only a crack."""


def board_problems(
    pieces: Sequence[Piece],
    sections: Sequence[Section] = (),
    markers: Mapping[int, Point] | None = None,
) -> list[Problem]:
    """A problem's subject is a piece's id, or empty. `markers` is by number, where they stand;
    with none, as in Signal Influx, the walks are to every intersection."""
    floor = squares.floor_of(pieces)
    return [
        *quantity_problems(pieces),
        *_sizes(pieces),
        *_loose_doors(pieces),
        *_buried(pieces, markers or {}),
        *_sealed(floor),
        *_walks(pieces, floor, sections, markers or {}),
    ]


def _sizes(pieces: Sequence[Piece]) -> Iterator[Problem]:
    """One warning for all the pieces of a size, since a kit has many alike."""
    alike: dict[tuple[str, float, float], list[Piece]] = {}
    for piece in pieces:
        alike.setdefault((piece.kind, length_of(piece), thickness_of(piece)), []).append(piece)
    for (kind, long, short), (first, *others) in alike.items():
        if guide := misfit(kind, long, short):
            what = f"{title_of(first)} " + (f"and {len(others)} like it are" if others else "is")
            message = f'{what} {long:g}" × {short:g}", and the guidance is {guide}.'
            yield warning(f"{kind}-size", message, first.id)


def _loose_doors(pieces: Sequence[Piece]) -> Iterator[Problem]:
    walls = [piece for piece in pieces if piece.kind == WALL]

    def from_a_wall(point: Point) -> float:
        near = (w for w in walls if math.dist(w.centre, point) <= (w.width + w.depth) / 2 + LEEWAY)
        return min((distance(point, wall.outline) for wall in near), default=math.inf)

    for door in doors_in(pieces):
        angle = math.radians(door.angle + 90 * (door.depth > door.width))
        x, y = (length_of(door) / 2 * part for part in (math.cos(angle), math.sin(angle)))
        ends = (door.x - x, door.y - y), (door.x + x, door.y + y)
        if from_a_wall(door.centre) == 0:
            message = f"{title_of(door)} has a wall across it. Leave a gap for it between walls."
            yield warning("door-in-wall", message, door.id)
        elif loose := sum(from_a_wall(end) > LEEWAY for end in ends):
            where = "one end" if loose == 1 else "either end"
            message = f"{title_of(door)} meets no wall at {where}. Doors fill gaps between walls."
            yield warning("loose-door", message, door.id)


def _buried(pieces: Sequence[Piece], markers: Mapping[int, Point]) -> Iterator[Problem]:
    for number, point in markers.items():
        if not is_legal_spot(point, pieces):
            message = f"Marker {number} is in a wall or a door, or over the edge. Move it clear."
            yield warning("marker-in-wall", message)


def _sealed(floor: int) -> Iterator[Problem]:
    rooms = sorted(squares.rooms(floor), key=squares.square_inches)[:-1]
    corners = (squares.first_point(r) for r in rooms if squares.square_inches(r) >= SMALLEST_ROOM)
    numbers = {int(y // SECTION * (SIDE // SECTION) + x // SECTION) + 1 for x, y in corners}
    if numbers:
        where = _listed("Section", sorted(numbers))
        yield warning("sealed-floor", f"Floor in {where} is walled off. Give it a door or a gap.")


def _walks(
    pieces: Sequence[Piece], floor: int, sections: Sequence[Section], markers: Mapping[int, Point]
) -> Iterator[Problem]:
    if not any(section.zone for section in sections):
        return
    spots = dict(markers or enumerate(legal_spots(INTERSECTIONS, pieces)))
    # A marker in a wall has its own warning.
    spots = {number: at for number, at in spots.items() if squares.about(at, 0.1) & floor}
    totals = []
    for zone in ZONES:
        walks = squares.distances(zone_squares(sections, zone), floor, spots.values())
        if lost := sorted(number for number, at in spots.items() if at not in walks):
            what = f"{len(lost)} of the {len(INTERSECTIONS)} points where markers can appear"
            what = _listed("marker", lost) if markers else what
            message = f"With every door open, the {zone} zone has no way to {what}."
            yield warning("unreachable-marker", message)
        else:
            totals.append(sum(walks[at] for at in spots.values()))
    if len(totals) == len(ZONES) and imbalance(*totals) > FAIR:
        top, bottom = totals
        what = "the markers" if markers else "the points where markers can appear"
        yield warning(
            "uneven-walks",
            f'With the doors open, the walks to {what} total about {top:.0f}" from the top zone '
            f'and {bottom:.0f}" from the bottom: {imbalance(top, bottom):.0%} apart, where up to '
            f"{FAIR:.0%} counts as even.",
        )


def _listed(word: str, numbers: Sequence[int]) -> str:
    *most, last = map(str, numbers)
    return f"{word}s {', '.join(most)} and {last}" if most else f"{word} {last}"
