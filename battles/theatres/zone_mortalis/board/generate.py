"""A board of rooms and corridors from a seed."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from battles.table.chance import Chance, plain_seed
from battles.table.owned import CannotFit, Owned, unpacked
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board import guidance
from battles.theatres.zone_mortalis.board.fairness import worst_imbalance
from battles.theatres.zone_mortalis.board.furniture import furnish
from battles.theatres.zone_mortalis.board.kinds import DOOR, KINDS, TABLE, WALL
from battles.theatres.zone_mortalis.board.laying import lay, lay_sparingly
from battles.theatres.zone_mortalis.board.plan import draw_plan
from battles.theatres.zone_mortalis.board.runs import choose_ways, runs_of
from battles.theatres.zone_mortalis.board.stock import (
    MOST_WALLS,
    MadeToMeasure,
    Shelf,
    Stock,
    length,
)

WELL_WITHIN = 0.1
"""Stricter than what counts as fair, so that any way of measuring agrees."""
MOST_DRAFTS = 200
SHELF_ROUNDS = (12, 6, 6, 6, 6)
"""From a shelf, so many drafts are compared at a time, until one of the better half is fair."""
FEWEST_WALLS = 4
WALL_INCHES = 370


@dataclass
class _Draft:
    pieces: list[Piece]
    stock: Stock
    is_planned: bool = True
    """Its doors are where the plan has them."""

    def count(self, kind: str) -> int:
        return sum(piece.kind == kind for piece in self.pieces)


def generate(seed: str, owned: Iterable[Owned] | None = None) -> tuple[Piece, ...]:
    """The same seed and `owned` give the same board, or raise `CannotFit`.

    Terrain goes down before the map is rolled, so one board serves every mission and map.
    """
    chance = Chance(plain_seed(seed))
    drafts = _to_measure(chance) if owned is None else _from_shelf(chance, _usable(owned))
    for draft in drafts:
        floor = squares.floor_of(draft.pieces)
        if not squares.is_open_throughout(floor):
            continue
        if worst_imbalance(draft.pieces, floor, WELL_WITHIN) <= WELL_WITHIN:
            return _numbered([*draft.pieces, *furnish(draft.pieces, floor, draft.stock, chance)])
    raise CannotFit(
        "No way was found to make a board that is open throughout and fair to both zones. "
        + ("Try another seed." if owned is None else "Try another seed, or list shorter walls.")
    )


def _to_measure(chance: Chance) -> Iterator[_Draft]:
    for _ in range(MOST_DRAFTS):
        plan = draw_plan(chance, guidance.limits().wall_width, WALL_INCHES)
        if len(plan.corridors & set(plan.rooms.values())) < 2:
            continue
        runs, stock = runs_of(plan, guidance.limits().wall_width), MadeToMeasure(chance)
        doors = guidance.limits().doors + chance.one_of((0, 0, 2, 4))
        choose_ways(plan, runs, chance, doors, arches=chance.whole(2, 5))
        pieces = list(lay(runs, stock))
        if not any(guidance.quantity_problems(pieces)) and _is_half_wide(pieces):
            yield _Draft(pieces, stock)


def _is_half_wide(pieces: Sequence[Piece]) -> bool:
    doors = Counter(guidance.is_wide(piece.width) for piece in pieces if piece.kind == DOOR)
    return doors[True] == doors[False]


def _usable(owned: Iterable[Owned]) -> list[Owned]:
    """A shelf serves every theatre. Thin walls will do; what is too big for a corridor will not."""
    guide = guidance.limits()
    kit = [
        piece
        for piece in unpacked((line for line in owned if line.kind in KINDS), TABLE)
        if not guidance.misfit(piece.kind, piece.sides[1], _thickness(piece))
    ]
    walls = sum(piece.kind == WALL for piece in kit)
    if walls < FEWEST_WALLS:
        raise CannotFit(
            f"Rooms take at least {FEWEST_WALLS} walls, and the guidance is {guide.walls}. Your "
            f'terrain has {walls or "none"} that are {guide.wall_min}" to {guide.wall_max}" long '
            f'and about {guide.wall_width}" thick. List more, or generate from any terrain.'
        )
    # Standard and wide in turn, for as near half and half as the shelf allows.
    doors = [piece for piece in kit if piece.kind == DOOR]
    sorts = ([d for d in doors if guidance.is_wide(d.sides[1]) == wide] for wide in (False, True))
    mixed = [door for pair in zip_longest(*sorts) for door in pair if door]
    return [piece for piece in kit if piece.kind != DOOR] + mixed[: guide.doors]


def _thickness(piece: Owned) -> float:
    """As the guidance should judge it for this purpose."""
    least = min(guidance.limits().wall_width, piece.sides[1]) if piece.kind == WALL else 0
    return max(piece.sides[0], least)


def _from_shelf(chance: Chance, kit: list[Owned]) -> Iterator[_Draft]:
    """The drafts that come nearest to the guidance, and then use most wall, come first."""
    guide = guidance.limits()
    walls = sorted((p for p in kit if p.kind == WALL), key=lambda wall: -wall.sides[1])
    # The bands between rooms are as thick as most of the walls need; thicker ones stay behind.
    band = max(guide.wall_width, math.ceil(sorted(w.sides[0] for w in walls)[len(walls) * 2 // 3]))
    kit = [piece for piece in kit if piece.kind not in (WALL, DOOR) or piece.sides[0] <= band]
    inches = length([wall for wall in walls if wall.sides[0] <= band][:MOST_WALLS])
    inches += length(piece for piece in kit if piece.kind == DOOR)

    # Walls of even lengths leave no slits on a lattice of even inches.
    step = 2 if all(round(wall.sides[1]) % 2 == 0 for wall in walls) and band % 2 == 0 else 1
    counts = Counter(kit)

    def draft(is_sparing: bool) -> _Draft:
        wanted = inches * chance.between(1, 1.6 if is_sparing else 1.25)
        plan = draw_plan(chance, band, min(WALL_INCHES, wanted), step)
        runs, shelf = runs_of(plan, band), Shelf(chance, counts)
        if is_sparing:
            return _Draft(list(lay_sparingly(runs, shelf, band)), shelf, is_planned=False)
        choose_ways(plan, runs, chance, guide.doors + 4, arches=0)
        return _Draft(list(lay(runs, shelf)), shelf)

    def merit(draft: _Draft) -> tuple[int, bool, float]:
        laid = sum(max(p.width, p.depth) for p in draft.pieces)
        counted = 2 * min(draft.count(WALL), guide.walls) + draft.count(DOOR)
        return counted, draft.is_planned, round(laid, 3)

    passed_over: list[_Draft] = []
    for count in SHELF_ROUNDS:
        drafts = [draft(is_sparing=index % 2 == 1) for index in range(count)]
        drafts.sort(key=merit, reverse=True)
        yield from drafts[: count // 2]
        passed_over += drafts[count // 2 :]
    # A poorer board is better than none, and these are already drawn.
    yield from sorted(passed_over, key=merit, reverse=True)


def _numbered(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Doors are numbered as a page is read."""
    counts: Counter[str] = Counter()
    board = []
    for piece in sorted(pieces, key=lambda p: (list(KINDS).index(p.kind), p.y // 6, p.x, p.y)):
        counts[piece.kind] += 1
        number = counts[DOOR] if piece.kind == DOOR else 0
        board.append(replace(piece, id=f"{piece.kind}-{counts[piece.kind]}", number=number))
    return tuple(board)
