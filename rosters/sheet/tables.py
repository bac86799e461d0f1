"""Profiles of any game as tables of stats. Widths are counted in tab stops."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from rosters.sheet.tabs import HEADINGS, ITALIC, NAMES, STATS, TAB, Face
from rosters.source.facts import is_stat_line
from rulesdata.army import Profile

# The two halves of a card, and the most of each that stats may take.
MODEL_LINE, MODEL_STATS = 19, 14
WEAPON_LINE, WEAPON_STATS = 18, 9
WIDEST_COLUMN = 3
# Longer rules than this go under their weapon's stats.
MOST_LINES_BESIDE = 2.2
NAME, ROOMY_NAME = 5, 9

SHORT_HEADINGS = {
    "Front Armour": "Front",
    "Side Armour": "Side",
    "Rear Armour": "Rear",
    "Transport Capacity": "Capacity",
    "Hull Points": "HP",
    "Strength": "S",
}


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
        values = [_values(profile) for _, profile in rows]
        widths = {
            column: int(_column_tabs(self.headings[column], (texts[column] for texts in values)))
            for column in self.columns
        }
        html = self._row(self.kind, self.headings, widths, heading=True)
        for (name, _), texts in zip(rows, values, strict=True):
            html += self._row(name, texts, widths, heading=False)
        return mark_safe(f'<div class="stats">{html}</div>')

    def _row(self, name: str, texts: Sequence[str], widths: dict[int, int], heading: bool) -> str:
        names, stats = (HEADINGS, HEADINGS) if heading else (NAMES, STATS)
        taken = sum(widths.values())
        name_tabs = min(ROOMY_NAME, MODEL_LINE - taken) if self.of_models else NAME
        rules, width = self._rules(texts, names)
        cells = "".join(stats.cell(texts[column], tabs) for column, tabs in widths.items())
        cells = cells if rules else cells.rstrip()
        cells, row = (cells, "headings") if heading else (f"<b>{cells}</b>", "row")
        lines = width / ((WEAPON_LINE - name_tabs - taken) * TAB) if rules else 0
        if lines <= 1 and names.tabs_for(name) <= name_tabs:
            return f'<p class="{row}">{names.cell(name, name_tabs)}{cells}{rules}</p>'
        # Words that must wrap need real cells, as wide as the tabs would have been.
        html = f'<td class="words t{name_tabs}">{escape(name)}</td>'
        html += f'<td class="t{taken}">{cells}</td>'
        if lines > MOST_LINES_BESIDE:
            html += f'<td></td></tr><tr><td class="words" colspan="3">{rules}</td>'
        elif rules or name_tabs + taken < MODEL_LINE:
            html += f'<td class="words">{rules}</td>'
        return f'<table class="{row}"><tr>{html}</tr></table>'

    def _rules(self, texts: Sequence[str], face: Face) -> tuple[str, float]:
        """A weapon's worded characteristics, all but the first in italics, and their width."""
        if self.of_models or not self.worded:
            return "", 0
        first, *rest = (texts[column] for column in self.worded)
        first = "" if is_blank(first) else f"{first} "
        later = " · ".join(text for text in rest if not is_blank(text))
        html = escape(first) + (f"<i>{' ' if first else ''}{escape(later)}</i>" if later else "")
        return html, face.width(first) + ITALIC.width(f" {later}")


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
        if not worded and (tabs := _column_tabs(headings[column], values)) <= WIDEST_COLUMN:
            widths[column] = tabs
    while sum(widths.values()) > (MODEL_STATS if of_models else WEAPON_STATS):
        del widths[max(reversed(widths), key=widths.__getitem__)]
    rest = tuple(column for column in range(len(headings)) if column not in widths)
    return Layout(first.kind, headings, of_models, tuple(widths), rest)


def _column_tabs(heading: str, values: Iterable[str]) -> float:
    # A heading that is a whole word needs more air than initials do.
    heading = f"{heading} " if len(heading) > 3 else heading
    return max(HEADINGS.tabs_for(heading), *map(STATS.tabs_for, values))


def _values(profile: Profile) -> list[str]:
    return [" ".join(plain(text).split()) or "-" for _, text in profile.characteristics]
