"""The plate's border, its cartouche and its keys."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from battles.campaigns.hive.picture import marks, pen
from battles.campaigns.hive.picture.marks import Banner
from battles.campaigns.hive.picture.pen import across, box, fill, placed, polygon, stroke, words
from battles.campaigns.hive.shapes import BEDROCK, HEIGHT, WIDTH
from battles.table.svg import INK

MARGIN = 18
MOST_ROWS = 13


def border() -> str:
    inner = (MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)
    sheet = [
        box(0, 0, WIDTH, MARGIN),
        box(0, 0, MARGIN, HEIGHT),
        box(WIDTH - MARGIN, 0, MARGIN, HEIGHT),
    ]
    scale = [box(MARGIN - 3, MARGIN - 3, inner[2] + 6, inner[3] + 6)]
    return (
        fill([*sheet, box(0, BEDROCK, WIDTH, HEIGHT - BEDROCK)], pen.PAPER)
        + stroke(scale, INK, 7)
        + stroke(scale, pen.PAPER, 3, stroke_dasharray="47 47")
        + stroke([across(MARGIN, BEDROCK, inner[2])], INK, 3)
    )


def _panel(x: int, y: int, width: int, height: float) -> str:
    right, bottom = x + width, y + height
    corners = (
        (x + 10, y), (right - 10, y), (right, y + 10), (right, bottom - 10),
        (right - 10, bottom), (x + 10, bottom), (x, bottom - 10), (x, y + 10),
    )  # fmt: skip
    return fill([polygon(*corners)], "#fbf7ec", stroke=INK, stroke_width=2.4) + stroke(
        [box(x + 8, y + 8, width - 16, height - 16)], INK, 0.7
    )


@lru_cache(maxsize=512)
def cartouche(hive: str, campaign: str, caption: str) -> str:
    middle, y = 204, 100.0
    parts = [words("A SECTION THROUGH", (middle, 76), 14, pen.EMBER, letter_spacing=3)]
    for text, largest, least, most in ((hive.upper(), 54, 24, 1), (campaign, 25, 15, 2)):
        lines, size = pen.fitted(text, 280, largest, least, most)
        for each in lines:
            parts.append(words(each, (middle, y + size * 0.4), size))
            y += size * 1.1
        if most == 1:
            diamond = polygon((middle - 6, y), (middle, y - 5), (middle + 6, y), (middle, y + 5))
            parts += [stroke([across(74, y, 116), across(218, y, 116)]), fill([diamond], pen.EMBER)]
            y += 18
    parts.append(fill([box(52, y + 4, 304, 32)]))
    lines, size = pen.fitted(caption.upper(), 280, 19, 12, 1)
    parts += [words(each, (middle, y + 20), size, pen.PAPER) for each in lines]
    return _panel(44, 44, 320, y) + "".join(parts)


@lru_cache(maxsize=512)
def holdings(rows: tuple[tuple[Banner | None, int], ...]) -> str:
    """Each faction with its hatch and the districts that it holds. None stands for nobody."""
    # Where there are too many, those that hold the most are listed.
    shown = rows if len(rows) <= MOST_ROWS else sorted(rows, key=lambda row: -row[1])[:MOST_ROWS]
    pitch = min(36, 250 // len(shown))
    parts = [
        _panel(676, 44, 280, 66 + pitch * len(shown)),
        words("DISTRICTS HELD", (816, 76), 14, pen.EMBER, letter_spacing=3),
    ]
    for row, (holder, count) in enumerate(shown):
        top, height = 94 + row * pitch, pitch - pitch // 5
        corners = ((698, top), (752, top), (752, top + height), (698, top + height))
        parts += [marks.wash(corners, holder), stroke([polygon(*corners)])]
        if holder:
            parts.append(marks.badge(holder, 698, top, 22, height))
        lines, size = pen.fitted(
            holder.name if holder else "Unclaimed", 142, min(22, height), 12, 1
        )
        parts += [words(each, (762, top + height / 2), size, anchor="start") for each in lines]
        parts.append(words(str(count), (934, top + height / 2), min(26, height), anchor="end"))
    return "".join(parts)


def key(levels: Sequence[str], *, has_passages: bool, has_barriers: bool) -> Iterator[str]:
    entries = [
        (marks.saw((-14, 0), (14, 0)), "Front line"),
        (placed(marks.SWORDS, (0, 0), 0.85), "Contested this round"),
        (marks.STAR, "Bonus for its holder"),
        (placed(marks.SHAFT, (0, 0), 0.85), "Way up from the tunnels"),
    ]
    if has_passages:
        entries.append((marks.passage((-11, 0), (11, 0)), "Passage"))
    if has_barriers:
        entries.append((marks.barrier((0, 0), (0, 0)), "No way through"))
    ruin = [
        ("".join(placed(marks.FIRE, (6 - 10 * n, 1), 0.9) for n in range(level)), name)
        if level
        else ("", f"Ruin starts at {name}, with no flame")
        for level, name in enumerate(levels)
    ]
    rows = [row for row in (entries, ruin) if row]
    for number, row in enumerate(rows):
        y = BEDROCK + 38 + (number - (len(rows) - 1) / 2) * 32
        widths = [pen.ems(text) * 17 + 60 for _, text in row]
        x = (WIDTH - sum(widths)) / 2 + 26
        for (sign, text), width in zip(row, widths, strict=True):
            yield placed(sign, (x, y)) + words(text, (x + 21, y), 17, anchor="start")
            x += width
