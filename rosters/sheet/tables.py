"""Profiles of any game as tables of stats.

WeasyPrint spends about a millisecond on a cell, and an army has well over a thousand stats. So
neighbouring narrow stats share one cell, a tab apart. Lengths are CSS pixels, as in sheet.css.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from rosters.source.facts import is_stat_line
from rulesdata.army import Profile

TAB = 19
# A text that ends closer than this to a tab stop would skip it.
GAP = 2.7
WIDE_COLUMNS = (28, 38, 47, 57)
VALUE_SIZE, HEADING_SIZE = 12, 32 / 3
# Beside a model's name, and between a weapon's name and its rules.
MODEL_ROOM, WEAPON_ROOM = 14 * TAB, 8 * TAB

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

Shape = tuple[str, tuple[str, ...]]
"""A kind of profile, and the names of its characteristics."""


@dataclass(frozen=True)
class Cell:
    width: int
    columns: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """The same for all profiles of one shape, so that columns line up from card to card."""

    shape: Shape
    of_models: bool
    cells: tuple[Cell, ...]
    worded: tuple[int, ...]
    """The characteristics that are too long for a column."""

    def words(self, profile: Profile) -> list[tuple[str, str]]:
        """A model's worded characteristics, which its card prints below the table."""
        pairs = (profile.characteristics[column] for column in self.worded)
        return [(name, text) for name, text in pairs if not is_blank(text)]

    def table(self, rows: Sequence[tuple[str, Profile]]) -> SafeString:
        """Written here because a template takes longer over these cells than a cached PDF may."""
        kind, names = self.shape
        head = f'<th class="name">{escape(kind)}</th>' if kind else '<th class="name"></th>'
        head += self._stats("th", [_heading(name) for name in names], sized=True)
        head += self._last("th", names)
        body = ""
        for name, profile in rows:
            values = [text or "-" for _, text in profile.characteristics]
            body += f"<tr><td>{escape(name)}</td>{self._stats('td', values)}"
            body += f"{self._last('td', values)}</tr>"
        return mark_safe(f'<table class="stats"><thead><tr>{head}</tr></thead>{body}</table>')

    def _stats(self, tag: str, texts: Sequence[str], *, sized: bool = False) -> str:
        html = ""
        for cell in self.cells:
            tabbed = escape("\t".join(_one_line(texts[column]) for column in cell.columns))
            width = f" w{cell.width}" if sized else ""
            html += f'<{tag} class="stat{width}">{tabbed}</{tag}>'
        return html

    def _last(self, tag: str, texts: Sequence[str]) -> str:
        if self.of_models:
            full = sum(cell.width for cell in self.cells) == MODEL_ROOM
            return "" if full else f"<{tag}></{tag}>"
        words = [_one_line(texts[column]) for column in self.worded]
        while words and is_blank(words[-1]):
            words.pop()
        return f"<{tag}>{escape(' | '.join(words))}</{tag}>"


def is_tabular(profile: Profile) -> bool:
    """Mostly short figures, where an ability or a piece of wargear is mostly sentences."""
    lengths = [len(text) for _, text in profile.characteristics]
    short = sum(0 < length <= 6 for length in lengths)
    filled = sum(length > 0 for length in lengths)
    return short >= 2 and short * 2 >= filled and max(lengths) <= 300


def is_blank(text: str) -> bool:
    return text in ("", "-", "–", "—")


def shape_of(profile: Profile) -> Shape:
    return profile.kind, tuple(name for name, _ in profile.characteristics)


def layouts_of(profiles: Iterable[Profile]) -> dict[Profile, Layout]:
    """For each of the profiles that belongs in a table."""
    shapes: dict[Shape, list[Profile]] = {}
    for profile in filter(is_tabular, dict.fromkeys(profiles)):
        shapes.setdefault(shape_of(profile), []).append(profile)
    layouts = {shape: _layout(shape, alike) for shape, alike in shapes.items()}
    return {profile: layouts[shape] for shape, alike in shapes.items() for profile in alike}


def width_of(text: str) -> float:
    """In ems of Barlow Condensed, erring on the wide side."""
    return sum(_EMS.get(char, 1.1) for char in _one_line(text))


def _layout(shape: Shape, profiles: list[Profile]) -> Layout:
    of_models = is_stat_line(profiles[0])
    widths: dict[int, int] = {}
    for column, name in enumerate(shape[1]):
        values = {profile.characteristics[column][1] for profile in profiles}
        needed = max(
            width_of(_heading(name)) * HEADING_SIZE, max(map(width_of, values)) * VALUE_SIZE
        )
        fitting = next((each for each in (TAB, *WIDE_COLUMNS) if needed + GAP <= each), None)
        if fitting and not _names_rules(name, values):
            widths[column] = fitting
    while sum(widths.values()) > (MODEL_ROOM if of_models else WEAPON_ROOM):
        del widths[max(reversed(widths), key=widths.__getitem__)]

    cells: list[Cell] = []
    for column, width in widths.items():
        if width == TAB and cells and widths[cells[-1].columns[0]] == TAB:
            cells[-1] = Cell(cells[-1].width + TAB, (*cells[-1].columns, column))
        else:
            cells.append(Cell(width, (column,)))
    worded = tuple(column for column in range(len(shape[1])) if column not in widths)
    return Layout(shape, of_models, tuple(cells), worded)


def _names_rules(name: str, values: set[str]) -> bool:
    """A column of words stays with the words even in an army where all of them are short."""
    return len(name) > 3 and not any(re.search(r"(?<![(\w])D?\d", value) for value in values)


def _heading(name: str) -> str:
    return SHORT_HEADINGS.get(name, name)


def _one_line(text: str) -> str:
    return " ".join(text.split())
