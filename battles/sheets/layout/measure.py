"""How many lines some words will take."""

import math
from functools import lru_cache

from hivewar_site.pdf.metrics import advances

FONT_FILES = {
    "regular": "SourceSans3-Regular",
    "bold": "SourceSans3-Bold",
    "italic": "SourceSans3-It",
    "display": "BarlowCondensed-SemiBold",
}
UNKNOWN_WIDTH = 1.25
"""In ems, for a character that some other font will supply. Emoji are this wide."""
SAFETY = 1.005


def ems(words: str, font: str) -> float:
    widths = advances(FONT_FILES[font])
    return sum(widths.get(char, UNKNOWN_WIDTH) for char in words) * SAFETY


@lru_cache(maxsize=2048)
def _word_widths(words: str, font: str) -> tuple[float, ...]:
    return tuple(ems(word, font) for word in words.split())


@lru_cache(maxsize=8192)
def count_lines(runs: tuple[tuple[str, str], ...], room: float) -> int:
    """`runs` are a font and its words, and `room` is in ems. It errs towards a line too many."""
    lines, left = 1, room
    for font, words in runs:
        space = ems(" ", font)
        for width in _word_widths(words, font):
            if width > left:
                lines += left < room
                # A word longer than a line breaks anywhere, and may waste a letter at each break.
                broken = math.ceil(width / (room - UNKNOWN_WIDTH)) - 1 if width > room else 0
                lines += broken
                left = room + broken * (room - UNKNOWN_WIDTH)
            left -= width + space
    return lines
