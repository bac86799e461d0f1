"""Dealing blocks out to pages and columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from battles.sheets.layout.blocks import (
    HALF_WIDTH,
    PAGE_WIDTH,
    Block,
    Columns,
    Heading,
    Line,
    Stack,
    clean,
)
from hivewar_site.pdf.sheet import Paper

# A little under the text area, for what the estimates miss.
PAGE_HEIGHTS: dict[Paper, float] = {"a4": 766, "letter": 716}
SIZES = (9.5, 9, 8.5, 8)


@dataclass(frozen=True)
class Flow:
    """Blocks that run down two columns, and on to the next page if need be."""

    blocks: Sequence[Block]
    heading: Block = field(default_factory=Stack)


@dataclass(frozen=True)
class Float:
    """A block and then a flow, which goes first where only it can use the foot of a page."""

    block: Block
    flow: Flow

    def in_order(self, room: float, size: float) -> tuple[Block | Flow, Block | Flow]:
        start = Stack(self.flow.heading, *self.flow.blocks[:1]).height(HALF_WIDTH, size)
        gives_way = start <= room < self.block.height(PAGE_WIDTH, size)
        return (self.flow, self.block) if gives_way else (self.block, self.flow)


class NewPage:
    pass


Item = Block | Flow | Float | NewPage


@dataclass
class Page:
    size: float
    room: float
    blocks: list[Block] = field(default_factory=list)

    def add(self, block: Block) -> None:
        self.blocks.append(block)
        self.room -= block.height(PAGE_WIDTH, self.size)

    def resume(self, heading: Heading) -> None:
        """Names what runs on from the page before, if there is room to."""
        again = replace(heading, words=f"{heading.words}, continued", remark="", bookmark=False)
        if (height := again.height(PAGE_WIDTH, self.size)) <= self.room:
            self.blocks.insert(0, again)
            self.room -= height

    def enlarge(self) -> None:
        """Takes larger type if this page has room for it, but not so large as to jar."""
        height = self.room + Stack(*self.blocks).height(PAGE_WIDTH, self.size)
        for size in SIZES:
            room = height - Stack(*self.blocks).height(PAGE_WIDTH, size)
            if self.size < size <= self.size + 1 and room >= 0:
                self.size, self.room = size, room
                return

    def rule_off(self, heading: str) -> None:
        """Gives any room that is left to handwriting."""
        title, line = Heading(heading), Line()
        spare = self.room - title.height(PAGE_WIDTH, self.size)
        if (lines := int(spare // line.height(PAGE_WIDTH, self.size))) >= 2:
            self.add(Stack(title, *[line] * lines))

    def html(self) -> str:
        inside = "".join(block.html() for block in self.blocks)
        return f'<div class="leaf pt{round(self.size * 10)}">{inside}</div>'


def paginate(items: Iterable[Item], paper: Paper, size: float) -> list[Page]:
    pages = [Page(size, PAGE_HEIGHTS[paper])]
    resumed: list[tuple[Page, Heading]] = []

    def turn() -> None:
        if pages[-1].blocks:
            pages.append(Page(size, PAGE_HEIGHTS[paper]))

    def place(item: Item) -> None:
        if isinstance(item, NewPage):
            turn()
        elif isinstance(item, Float):
            for each in item.in_order(pages[-1].room, size):
                place(each)
        elif isinstance(item, Flow):
            rest: Flow | None = item
            while rest and (rest := _pour(rest, pages[-1])):
                turn()
                if rest is not item and isinstance(item.heading, Heading):
                    resumed.append((pages[-1], item.heading))
        else:
            if item.height(PAGE_WIDTH, size) > pages[-1].room:
                turn()
            pages[-1].add(item)

    for item in items:
        place(item)
    for page, heading in resumed:
        page.resume(heading)
    return pages


def levelled(blocks: Sequence[Block]) -> Block:
    """Two columns, as near the same height as can be, that stay on one page."""
    return _level(blocks, _tops(blocks, SIZES[-1]))


def _tops(blocks: Sequence[Block], size: float) -> list[float]:
    return [0, *accumulate(block.height(HALF_WIDTH, size) for block in blocks)]


def _level(blocks: Sequence[Block], tops: Sequence[float]) -> Block:
    end = len(blocks)
    cut = min(range(end, 0, -1), key=lambda cut: max(tops[cut], tops[end] - tops[cut]))
    return Columns(Stack(*blocks[:cut]), Stack(*blocks[cut:]))


def _pour(flow: Flow, page: Page) -> Flow | None:
    """Puts as much of a flow on the page as fits, in level columns, and returns the rest."""
    if not flow.blocks:
        return None
    room = page.room - flow.heading.height(PAGE_WIDTH, page.size)
    tops = _tops(flow.blocks, page.size)

    def column_end(start: int) -> int:
        ends = range(start, len(tops))
        return max((end for end in ends if tops[end] - tops[start] <= room), default=start)

    end = column_end(column_end(0)) or (0 if page.blocks else 1)
    if end == 0:
        return flow
    page.add(flow.heading)
    page.add(_level(flow.blocks[:end], tops))
    return Flow(flow.blocks[end:]) if end < len(flow.blocks) else None


def fit(
    drafts: Iterable[Sequence[Item]], paper: Paper, most: int, sizes: Sequence[float] = SIZES
) -> list[Page]:
    """The first draft that fits `most` pages, in the largest type that lets it.

    If none does, the last runs on to more pages: text is never cut off.
    """
    tightest: list[Page] = []
    for draft in drafts:
        if len(tightest := paginate(draft, paper, sizes[-1])) <= most:
            larger = (paginate(draft, paper, size) for size in sizes[:-1])
            return next((pages for pages in larger if len(pages) <= most), tightest)
    return tightest


def part(pages: Iterable[Page], *, private: str = "") -> str:
    """`private` is the mark at the top of every page that holds a secret."""
    marked = f' private" data-private="{clean(private)}' if private else ""
    return f'<section class="part laid{marked}">{"".join(p.html() for p in pages)}</section>'
