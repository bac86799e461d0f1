"""Dealing blocks out to pages and columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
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


class NewPage:
    pass


Item = Block | Flow | NewPage


@dataclass
class Page:
    size: float
    room: float
    blocks: list[Block] = field(default_factory=list)

    def add(self, block: Block) -> None:
        self.blocks.append(block)
        self.room -= block.height(PAGE_WIDTH, self.size)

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

    def turn() -> None:
        if pages[-1].blocks:
            pages.append(Page(size, PAGE_HEIGHTS[paper]))

    for item in items:
        if isinstance(item, NewPage):
            turn()
        elif isinstance(item, Flow):
            while (rest := _pour(item, pages[-1])) is not None:
                item = rest
                turn()
        else:
            if item.height(PAGE_WIDTH, size) > pages[-1].room:
                turn()
            pages[-1].add(item)
    return pages


def _pour(flow: Flow, page: Page) -> Flow | None:
    """Puts as much of a flow on the page as fits, in level columns, and returns the rest."""
    if not flow.blocks:
        return None
    room = page.room - flow.heading.height(PAGE_WIDTH, page.size)
    tops = [0, *accumulate(block.height(HALF_WIDTH, page.size) for block in flow.blocks)]

    def column_end(start: int) -> int:
        ends = range(start, len(tops))
        return max((end for end in ends if tops[end] - tops[start] <= room), default=start)

    end = column_end(column_end(0)) or (0 if page.blocks else 1)
    if end == 0:
        return flow
    cut = min(range(end, 0, -1), key=lambda cut: max(tops[cut], tops[end] - tops[cut]))
    page.add(flow.heading)
    page.add(Columns(Stack(*flow.blocks[:cut]), Stack(*flow.blocks[cut:end])))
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
