"""Boxes for the ruins, and for the turns in which a pick is used."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from battles.sheets.grids import Lines, figure, outline, ruled, stroke
from battles.sheets.layout.blocks import HALF_WIDTH, Figure
from battles.table.svg import INK, text
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import RuinSize


def ruin_boxes(
    numbers: Sequence[int],
    turns: Sequence[str],
    *,
    row_height: float,
    sizes: Mapping[int, RuinSize],
) -> Figure:
    """For each ruin: its Hull Points, whether it is Dangerous or Fortified, and who holds it.

    One whose size is not in `sizes` gets boxes enough for the largest.
    """
    every = pack().ruin_sizes.values()
    side, left, top = 8.5, 14, 12
    starts = [
        left + point * side + 3 * sum(point >= size.hull_points for size in every)
        for point in range(max(size.hull_points for size in every))
    ]
    words = [
        text(size.name.split()[0], (starts[size.hull_points - 1] + side, 6), anchor="end")
        for size in every
    ]
    states = {"D": starts[-1] + side + 8, "F": starts[-1] + 2 * side + 12}
    words += [text(state, (x + side / 2, 6)) for state, x in states.items()]
    held_from = states["F"] + side + 8
    cell = (HALF_WIDTH - 1 - held_from) / len(turns)
    words += [text(t, (held_from + cell * (n + 0.5), 6)) for n, t in enumerate(turns)]
    ys = [top + row_height * line for line in range(len(numbers) + 1)]
    for y, number in zip(ys, numbers, strict=False):
        words.append(text(str(number), (left - 4, y + row_height / 2), size=10, anchor="end"))
    held = ruled([held_from + cell * column for column in range(len(turns) + 1)], ys)
    boxes = list(_box_rows([*([] if sizes else starts), *states.values()], side, ys))
    if sizes:
        counts = (sizes[n].hull_points if n in sizes else len(starts) for n in numbers)
        tops = (y + (row_height - side) / 2 for y in ys)
        rows = zip(tops, counts, strict=False)
        boxes.append(stroke([outline(x, y, side, side) for y, n in rows for x in starts[:n]], INK))
    marks = [stroke(held), *boxes, *words]
    return figure(marks, (HALF_WIDTH, ys[-1] + 1), "Hull Point boxes")


def _box_rows(lefts: Sequence[float], side: float, ys: Sequence[float]) -> Iterator[str]:
    """The same boxes in every row. One dashed line makes a whole column of their sides."""
    gap = ys[1] - ys[0] - side
    rights = [x + side for x in lefts]
    upright: Lines = [((x, ys[0] + gap / 2), (x, ys[-1])) for x in sorted({*lefts, *rights})]
    yield stroke(upright, INK, stroke_dasharray=f"{side} {gap}")
    runs = zip(sorted({*lefts} - {*rights}), sorted({*rights} - {*lefts}), strict=True)
    levels = [y + gap / 2 + down for y in ys[:-1] for down in (0, side)]
    yield stroke([((start, y), (end, y)) for start, end in runs for y in levels], INK)


@cache
def use_boxes(turns: tuple[str, ...]) -> Figure:
    lefts = [46 + 23 * number for number in range(len(turns))]
    marks = [
        text("Used in turn", (0, 7), anchor="start"),
        *(text(turn, (x + 3, 7)) for x, turn in zip(lefts, turns, strict=True)),
        stroke([outline(x + 8, 2.5, 9, 9) for x in lefts], INK),
    ]
    return figure(marks, (lefts[-1] + 18, 13), "A box for each turn")
