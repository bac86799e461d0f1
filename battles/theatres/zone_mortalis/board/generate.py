"""A board of rooms and corridors from a seed."""

from collections.abc import Iterable

from battles.table.chance import Chance, plain_seed
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import DOOR, WALL


def generate(seed: str, owned: Iterable[Owned] | None = None) -> tuple[Piece, ...]:
    """The same seed and `owned` give the same board, or raise `CannotFit`.

    Terrain goes down before the map is rolled, so one board serves every mission and map.
    """
    chance = Chance(plain_seed(seed))
    pieces: list[Piece] = []
    for door in range(16):
        x, y, gap = door % 4 * 12, door // 4 * 10 + 9, 2 + door % 2 * 2
        first = chance.whole(2, 10 - gap)
        last = 12 - first - gap
        pieces += (
            Piece(f"w{door}a", WALL, x + first / 2, y, first, 2),
            Piece(f"d{door}", DOOR, x + first + gap / 2, y, gap, 1, number=door + 1),
            Piece(f"w{door}b", WALL, x + 12 - last / 2, y, last, 2),
        )
    return tuple(pieces)
