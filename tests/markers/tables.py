"""A small city whose distances can be worked out in the head.

On 72" x 48", side A's zone is x 0-24 and its half x 0-36; side B's zone is x 48-72.
"""

from dataclasses import asdict

from battles.models import TerrainPiece
from battles.table.pieces import Piece
from battles.theatres.hive_war.brief import Brief, SideBrief
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack

CITY = (
    Piece("r1", "ruin", 32, 24, 6, 6, levels=2, number=1, name="Chapel"),  # x 29-35, y 21-27
    Piece("r2", "ruin", 10, 10, 6, 6, levels=0, number=2),  # x 7-13, y 7-13
    Piece("r3", "ruin", 60, 40, 8, 8, levels=3, number=3),  # x 56-64, y 36-44
    Piece("b1", "building", 44, 6, 6, 6, levels=1),
)


def side(letter, *slugs, **more):
    """Each pick's id is its slug, unless it is given as a Pick."""
    picks = [slug if isinstance(slug, Pick) else Pick(slug, slug) for slug in slugs]
    return SideBrief(
        letter,
        assets=tuple(pick for pick in picks if pick.slug in pack().assets),
        stratagems=tuple(pick for pick in picks if pick.slug in pack().stratagems),
        **{key: tuple(value) if isinstance(value, list) else value for key, value in more.items()},
    )


def battle(own, other=None, **more):
    sides = sorted((own, other or SideBrief("B" if own.letter == "A" else "A")), key=_letter)
    return Brief(**{"mission": "street-by-street", "pieces": CITY, **more}, sides=tuple(sides))


def _letter(each):
    return each.letter


def lay_city(seat):
    for piece in CITY:
        columns = asdict(piece)
        TerrainPiece.objects.create(battle=seat.battle, piece_id=columns.pop("id"), **columns)
