"""How much terrain the rules suggest, and what a board has too much or too little of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import BARRICADE, DOOR, LIGHT_AREA, WALL, length_of
from rulesdata.problems import Problem, Severity
from rulesdata.zone_mortalis.pack import pack

LEEWAY = 0.25
"""Kits are made in millimetres: a piece within this of a figure counts as that figure."""


@dataclass(frozen=True)
class Limits:
    walls: int
    wall_width: int
    wall_min: int
    wall_max: int
    doors: int
    door_width: int
    barricades: int
    light_areas: int
    light_side: int


@cache
def limits() -> Limits:
    return Limits(**pack().rules["terrain-guidance"].figures)


def is_wide(door_length: float) -> bool:
    return door_length > limits().door_width + LEEWAY


def warning(code: str, message: str, subject: str = "") -> Problem:
    return Problem(code, Severity.WARNING, message, subject)


def quantity_problems(pieces: Sequence[Piece]) -> Iterator[Problem]:
    guide, counts = limits(), Counter(piece.kind for piece in pieces)
    for kind, words, least in ((WALL, "walls", guide.walls), (DOOR, "doors", guide.doors)):
        if counts[kind] < least:
            yield warning(
                f"few-{words}",
                f"The guidance is at least {least} {words}, and this board has "
                f"{counts[kind] or 'none'}.",
            )
    wide = sum(is_wide(length_of(piece)) for piece in pieces if piece.kind == DOOR)
    standard = counts[DOOR] - wide
    if abs(wide - standard) > 1:
        yield warning(
            "door-mix",
            f'The guidance is for half the doors to be {guide.door_width}" and half wider. This '
            f"board has {standard} standard and {wide} wide.",
        )
    for kind, words, most in (
        (BARRICADE, "barricades", guide.barricades),
        (LIGHT_AREA, "light areas", guide.light_areas),
    ):
        if counts[kind] > most:
            yield warning(
                f"many-{kind}s",
                f"The guidance is up to {most} {words}, and this board has {counts[kind]}.",
            )


def misfit(kind: str, width: float, depth: float) -> str:
    """What the guidance says against a piece of that size, if anything."""
    guide, (short, long) = limits(), sorted((width, depth))
    if kind == WALL and (long > guide.wall_max + LEEWAY or short > guide.wall_width * 1.5):
        return f'at most {guide.wall_max}" long and about {guide.wall_width}" thick'
    if kind == WALL and short < guide.wall_min - LEEWAY:
        return f'at least {guide.wall_min}" × {guide.wall_width}"'
    if kind == DOOR and long < guide.door_width - LEEWAY:
        return f'at least {guide.door_width}" wide'
    if kind == LIGHT_AREA and long > guide.light_side + LEEWAY:
        return f'at most {guide.light_side}" × {guide.light_side}"'
    return ""
