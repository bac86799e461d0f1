"""How many lines some words will take."""

import math
from functools import cache, lru_cache

from fontTools.ttLib import TTFont

from hivewar_site.pdf.styles import static_file

FONT_FILES = {
    "regular": "SourceSans3-Regular",
    "bold": "SourceSans3-Bold",
    "italic": "SourceSans3-It",
    "display": "BarlowCondensed-SemiBold",
}
UNKNOWN_WIDTH = 1.25
"""In ems, for a character that some other font will supply. Emoji are this wide."""
SAFETY = 1.005


@cache
def _advances(font: str) -> dict[str, float]:
    with TTFont(static_file(f"fonts/print/{FONT_FILES[font]}.ttf"), lazy=True) as face:
        metrics, em = face["hmtx"], face["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in face.getBestCmap().items()}


def ems(words: str, font: str) -> float:
    advances = _advances(font)
    return sum(advances.get(char, UNKNOWN_WIDTH) for char in words) * SAFETY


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
