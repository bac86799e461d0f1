"""Profiles of any game as tables of stats.

WeasyPrint's time goes by the cell, and an army has well over a thousand stats. So neighbouring
narrow stats share one cell, a tab apart. Lengths are CSS pixels, as in rosters/sheet.css.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString, mark_safe

from rosters.source.facts import is_stat_line
from rulesdata.army import Profile

TAB = 19
WIDTHS = (TAB, 28, 38, 47, 57)
# A text that ends closer than this to a tab stop would skip it.
GAP = 2.7
VALUE_SIZE, HEADING_SIZE = 12, 32 / 3
# Beside a model's name, and between a weapon's name and its rules.
MODEL_ROOM, WEAPON_ROOM = 14 * TAB, 9 * TAB
# What a model's name gains when its stats leave room.
ROOMY = 3 * TAB
# A weapon's words go on a line of their own past this many characters.
MOST_BESIDE = 90

SHORT_HEADINGS = {
    "Front Armour": "Front",
    "Side Armour": "Side",
    "Rear Armour": "Rear",
    "Transport Capacity": "Capacity",
    "Hull Points": "HP",
    "Strength": "S",
}
_EMS = (
    dict.fromkeys(map(chr, range(32, 127)), 0.48)
    | dict.fromkeys("'|,l.ji;I:!()tf\"r- ", 0.33)
    | dict.fromkeys("0123456789+", 0.45)
    | dict.fromkeys("MN", 0.54)
    | dict.fromkeys("Wwm&#", 0.67)
    | dict.fromkeys("@%", 0.78)
)


@dataclass(frozen=True, eq=False)
class Layout:
    """For all of an army's profiles that have one kind and the same characteristics."""

    kind: str
    headings: tuple[str, ...]
    of_models: bool
    columns: tuple[int, ...]
    worded: tuple[int, ...]
    """The characteristics that are too long for a column."""

    def words(self, profile: Profile) -> list[tuple[str, str]]:
        """A model's worded characteristics, which its card prints below the table."""
        pairs = (profile.characteristics[column] for column in self.worded)
        return [(name, text) for name, text in pairs if not is_blank(text)]

    def table(self, rows: Sequence[tuple[str, Profile]]) -> SafeString:
        """Written here because a template takes longer over these cells than a cached PDF may."""
        values = [_values(profile) for _, profile in rows]
        cells = self._cells(values)
        spare = MODEL_ROOM - sum(width for width, _ in cells)
        # The last cell takes up the spare width, where there is any.
        last = not self.of_models or spare > 0
        roomy = " roomy" if self.of_models and spare >= ROOMY else ""
        html = f'<table class="stats"><tr><th class="name{roomy}">{escape(self.kind)}</th>'
        for width, columns in cells:
            html += f'<th class="w{width}">{_tabbed(self.headings, columns)}</th>'
        if last:
            html += f'<th class="words">{self._rules(self.headings)}</th>'
        for (name, _), texts in zip(rows, values, strict=True):
            html += f'</tr><tr><td class="name">{escape(name)}</td>'
            html += "".join(f"<td>{_tabbed(texts, columns)}</td>" for _, columns in cells)
            if len(rules := self._rules(texts)) > MOST_BESIDE:
                html += (
                    f'<td></td></tr><tr><td class="words" colspan="{len(cells) + 2}">{rules}</td>'
                )
            elif last:
                html += f'<td class="words">{rules}</td>'
        return mark_safe(f"{html}</tr></table>")

    def _cells(self, values: list[list[str]]) -> list[tuple[int, list[int]]]:
        """The width of each cell in a row, and the columns that it holds."""
        cells: list[tuple[int, list[int]]] = []
        in_a_run = False
        for column in self.columns:
            width = _column_width(self.headings[column], (texts[column] for texts in values))
            if in_a_run and width == TAB:
                cells[-1] = (cells[-1][0] + TAB, [*cells[-1][1], column])
            else:
                cells.append((width, [column]))
            in_a_run = width == TAB
        return cells

    def _rules(self, texts: Sequence[str]) -> str:
        """A weapon's first worded characteristic, then the others in italics, as HTML."""
        if self.of_models or not self.worded:
            return ""
        first, *rest = (escape(texts[column], quote=False) for column in self.worded)
        later = " · ".join(text for text in rest if not is_blank(text))
        return f"{'' if is_blank(first) else first} <i>{later}</i>" if later else first


def layouts_of(profiles: Iterable[Profile]) -> dict[Profile, Layout]:
    """For each of the profiles that belongs in a table."""
    shapes: dict[tuple[str, ...], list[Profile]] = {}
    for profile in filter(_is_tabular, profiles):
        shape = (profile.kind, *(name for name, _ in profile.characteristics))
        shapes.setdefault(shape, []).append(profile)
    layouts: dict[Profile, Layout] = {}
    for alike in shapes.values():
        layouts |= dict.fromkeys(alike, _layout(alike))
    return layouts


def is_blank(text: str) -> bool:
    return text in ("", "-", "–", "—")


def plain(text: str) -> str:
    """Without the marks that New Recruit's data uses for bold and for keywords."""
    return text.replace("^^", "").replace("**", "")


@lru_cache(maxsize=1024)
def width_of(text: str) -> float:
    """In ems of Barlow Condensed, erring on the wide side."""
    return sum(_EMS.get(char, 1.1) for char in text)


def _is_tabular(profile: Profile) -> bool:
    """Mostly short figures, where an ability or a piece of wargear is mostly sentences."""
    lengths = [len(text) for _, text in profile.characteristics if text]
    short = sum(length <= 6 for length in lengths)
    return short >= 2 and short * 2 >= len(lengths) and max(lengths) <= 300


def _layout(profiles: list[Profile]) -> Layout:
    first = profiles[0]
    of_models = is_stat_line(first)
    headings = tuple(SHORT_HEADINGS.get(name, name) for name, _ in first.characteristics)
    widths = {}
    for column, values in enumerate(zip(*map(_values, profiles), strict=True)):
        # Rules and traits stay with the words, even in an army where all of them are short.
        worded = len(headings[column]) > 5 and not any(re.match(r"D?\d", each) for each in values)
        if not worded and (width := _column_width(headings[column], values)):
            widths[column] = width
    while sum(widths.values()) > (MODEL_ROOM if of_models else WEAPON_ROOM):
        del widths[max(reversed(widths), key=widths.__getitem__)]
    rest = tuple(column for column in range(len(headings)) if column not in widths)
    return Layout(first.kind, headings, of_models, tuple(widths), rest)


def _column_width(heading: str, values: Iterable[str]) -> int:
    """Zero if no column is wide enough."""
    needed = max(width_of(heading) * HEADING_SIZE, max(map(width_of, values)) * VALUE_SIZE) + GAP
    return next((width for width in WIDTHS if needed <= width), 0)


def _values(profile: Profile) -> list[str]:
    return [" ".join(plain(text).split()) or "-" for _, text in profile.characteristics]


def _tabbed(texts: Sequence[str], columns: list[int]) -> str:
    return escape("\t".join(texts[column] for column in columns), quote=False)
