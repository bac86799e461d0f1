"""Lining text up on tab stops.

WeasyPrint's time goes by the box, and an army has well over a thousand stats. So a row of them is
one line of text with tabs, not a row of cells. Lengths are CSS pixels, as in rosters/sheet.css.
"""

import math
from dataclasses import dataclass
from html import escape

from hivewar_site.pdf.metrics import advances

TAB = 19
# A text that ends closer than this to a stop would skip it.
GAP = 2.8
# A text that needs several tabs is padded to end here within one, well clear of both stops.
MIDDLE = (6, 12)


@dataclass(frozen=True)
class Face:
    file: str
    points: float

    def width(self, text: str) -> float:
        """Infinite if a letter would come from some other font, whose widths we cannot know."""
        widths = advances(self.file)
        return sum(widths.get(char, math.inf) for char in text) * self.points * 4 / 3

    def tabs_for(self, text: str) -> float:
        """How many stops the text needs."""
        width = self.width(text) + GAP
        return width if math.isinf(width) else math.ceil(width / TAB)

    def cell(self, text: str, tabs: int) -> str:
        """HTML that is exactly `tabs` stops wide. The text must fit."""
        width, space = self.width(text), self.width(" ")
        if tabs > 1 and width < (tabs - 1) * TAB + MIDDLE[0]:
            while not MIDDLE[0] <= width % TAB <= MIDDLE[1]:
                text, width = f"{text} ", width + space
        return escape(text, quote=False) + "\t" * (tabs - int(width // TAB))


NAMES = Face("SourceSans3-Regular", 8)
ITALIC = Face("SourceSans3-It", 8)
STATS = Face("BarlowCondensed-SemiBold", 9)
HEADINGS = Face("BarlowCondensed-SemiBold", 8)
