"""The blocks that a page is stacked from. Every string given to one is plain text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple, Protocol

from battles.sheets.layout.measure import count_lines
from hivewar_site.pdf.document import one_line

PAGE_WIDTH = 538
GUTTER = 12
LEADING = 1.2
LARGEST_IN_TABLES = 8.5
TAGS = {"bold": "b", "italic": "i"}


class Block(Protocol):
    def height(self, width: float, size: float) -> float:
        """`size` is that of the page's ordinary text."""

    def html(self) -> str: ...


class Run(NamedTuple):
    font: str
    words: str


def bold(words: str) -> Run:
    return Run("bold", words)


def italic(words: str) -> Run:
    return Run("italic", words)


def clean(words: str) -> str:
    return escape(words if words.isprintable() else one_line(words))


def _runs_html(runs: Iterable[Run]) -> str:
    return " ".join(
        f"<{TAGS[font]}>{clean(words)}</{TAGS[font]}>" if font in TAGS else clean(words)
        for font, words in runs
    )


class Text:
    """A paragraph: ordinary, a "bullet" or "hanging" item of a list, or a "tick" with its box."""

    INDENTS = {"": 0, "bullet": 5, "hanging": 9, "tick": 12}
    GAP = 2

    def __init__(self, *runs: Run | str, kind: str = "") -> None:
        every = (Run("regular", run) if isinstance(run, str) else run for run in runs)
        self.runs = tuple(run for run in every if run.words)
        self.kind = kind

    def height(self, width: float, size: float) -> float:
        room = (width - self.INDENTS[self.kind]) / size
        return count_lines(self.runs, room) * size * LEADING + self.GAP

    def html(self) -> str:
        kind = self.kind and f' class="{self.kind}"'
        return f"<p{kind}>{_runs_html(self.runs)}</p>"


@dataclass(frozen=True)
class Heading:
    """A ruled heading of one line, with a remark at its right-hand end."""

    words: str
    remark: str = ""
    bookmark: bool = False

    def height(self, width: float, size: float) -> float:
        return 22

    def html(self) -> str:
        remark = f"<small>{clean(self.remark)}</small>" if self.remark else ""
        marked = f' class="bookmark" data-bookmark="{clean(self.words)}"' if self.bookmark else ""
        return f"<h2{marked}>{remark}{clean(self.words)}</h2>"


@dataclass(frozen=True)
class Name:
    """The name over an entry, followed by its particulars in a lighter hand."""

    words: str
    particulars: str = ""
    level: int = 3
    """2 where no `Heading` stands over it."""

    def height(self, width: float, size: float) -> float:
        runs = (("display", self.words), ("display", self.particulars))
        return count_lines(runs, width / 10.5) * 12 + 1.5

    def html(self) -> str:
        particulars = f" <span>{clean(self.particulars)}</span>" if self.particulars else ""
        return f'<h{self.level} class="name">{clean(self.words)}{particulars}</h{self.level}>'


@dataclass(frozen=True)
class Line:
    """A line to write on, after a short label."""

    label: str = ""
    ticks: bool = False

    def height(self, width: float, size: float) -> float:
        return 17

    def html(self) -> str:
        return f'<p class="line{" tick" * self.ticks}">{clean(self.label)}</p>'


class Divider:
    def height(self, width: float, size: float) -> float:
        return 4

    def html(self) -> str:
        return "<hr>"


@dataclass(frozen=True)
class Fact:
    """A label over a short value, or over room to write one."""

    label: str
    value: str = ""

    def height(self, width: float, size: float) -> float:
        return 28

    def html(self) -> str:
        value = f'<dd class="{"" if self.value else "unknown"}">{clean(self.value)}</dd>'
        return f'<dl class="fact"><dt>{clean(self.label)}</dt>{value}</dl>'


@dataclass(frozen=True)
class Figure:
    """An SVG drawn at one point to its unit, for a column of its own width."""

    svg: str
    box: tuple[float, float]

    def height(self, width: float, size: float) -> float:
        return self.box[1] + 2

    def html(self) -> str:
        size = f'<svg width="{self.box[0]}pt" height="{self.box[1]}pt"'
        return f"<figure>{self.svg.replace('<svg', size, 1)}</figure>"


@dataclass(frozen=True)
class Grid:
    """A table whose first column is in bold. `shares` are percentages of its width."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    shares: Sequence[int]

    def height(self, width: float, size: float) -> float:
        size = min(size, LARGEST_IN_TABLES)
        rooms = [(width * share / 100 - 4) / size for share in self.shares]
        fonts = ["bold", *["regular"] * (len(rooms) - 1)]
        lines = sum(
            max(
                count_lines(((f, cell),), room)
                for f, cell, room in zip(fonts, row, rooms, strict=True)
            )
            for row in self.rows
        )
        return 15 + lines * size * LEADING + len(self.rows) * 2.4

    def html(self) -> str:
        shared = zip(self.head, self.shares, strict=True)
        head = "".join(f'<th class="w{share}">{clean(words)}</th>' for words, share in shared)
        rows = "".join(
            f"<tr><th>{clean(first)}</th>{''.join(f'<td>{clean(cell)}</td>' for cell in rest)}</tr>"
            for first, *rest in self.rows
        )
        return f'<table class="fixed"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


class Stack:
    """Blocks that stay together, one under another."""

    def __init__(self, *blocks: Block) -> None:
        self.blocks = blocks

    def height(self, width: float, size: float) -> float:
        return sum(block.height(width, size) for block in self.blocks)

    def html(self) -> str:
        return "".join(block.html() for block in self.blocks)


def column_width(width: float, share: int, *, is_inner: bool = False) -> float:
    return width * share / 100 - (GUTTER if is_inner else GUTTER / 2)


HALF_WIDTH = column_width(PAGE_WIDTH, 50)


class Columns:
    """Blocks side by side, in equal shares of the width unless percentages are given."""

    def __init__(self, *blocks: Block, shares: Sequence[int] = ()) -> None:
        self.columns = list(zip(blocks, shares or [100 // len(blocks)] * len(blocks), strict=True))

    def height(self, width: float, size: float) -> float:
        inner = range(1, len(self.columns) - 1)
        return max(
            block.height(column_width(width, share, is_inner=number in inner), size)
            for number, (block, share) in enumerate(self.columns)
        )

    def html(self) -> str:
        columns = (f'<div class="w{share}">{block.html()}</div>' for block, share in self.columns)
        return f'<div class="beside">{"".join(columns)}</div>'


def split(blocks: Sequence[Block], ways: int) -> Block:
    each = math.ceil(len(blocks) / ways)
    return Columns(*(Stack(*blocks[n * each : (n + 1) * each]) for n in range(ways)))


@dataclass(frozen=True)
class Title:
    """What a sheet opens with. `qr` is an SVG's markup."""

    eyebrow: str
    words: str
    subtitle: str
    bookmark: str
    qr: str = ""

    def height(self, width: float, size: float) -> float:
        room = width - (130 if self.qr else 0)
        lines = count_lines((("regular", self.subtitle),), room / 10) if self.subtitle else 0
        return max(38 + lines * 12, 54 if self.qr else 0) + 9

    def html(self) -> str:
        qr = self.qr and f'<div class="aside"><p>Follow this battle</p>{self.qr}</div>'
        subtitle = self.subtitle and f'<p class="subtitle">{clean(self.subtitle)}</p>'
        return (
            f'<header class="title-block">{qr}<div><p class="eyebrow">{clean(self.eyebrow)}</p>'
            f'<h1 data-bookmark="{clean(self.bookmark)}">{clean(self.words)}</h1>'
            f"{subtitle}</div></header>"
        )
