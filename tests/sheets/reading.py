"""Checks on a rendered sheet that a page count alone would miss."""

import html
import itertools
import re

import pypdfium2

from hivewar_site.pdf.render import render_sheet
from tests import pdf_tools
from tests.pdf_tools import squeezed


def words_of(sheet):
    """The text of a sheet's HTML, for tests that need no PDF."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", sheet.body)).split())


def planned_pages(sheet):
    return sheet.body.count('<div class="leaf')


def blemishes(sheet):
    """Skipped heading levels, headings that end a page or column, and labels of nothing."""
    levels = [0, *map(int, re.findall(r"<h(\d)", sheet.body))]
    skips = [f"h{a} to h{b}" for a, b in itertools.pairwise(levels) if b > a + 1]
    laid = "".join(re.findall(r'<section class="part laid.*?</section>', sheet.body, re.DOTALL))
    return skips + re.findall(r"[^<>]*</h[23]></div>|<p><i>\([^<>]*\)</i></p>", laid)


def overprinted(pdf):
    """Pairs of runs of text that lie on top of each other."""
    found = []
    for page in pypdfium2.PdfDocument(pdf):
        text = page.get_textpage()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        for one, other in itertools.combinations(boxes, 2):
            across = min(one[2], other[2]) - max(one[0], other[0])
            if across > 3 and min(one[3], other[3]) - max(one[1], other[1]) > 3:
                found.append((text.get_text_bounded(*one), text.get_text_bounded(*other)))
    return found


def sound_pdf(sheet):
    """Renders a sheet of our own pages, and checks that all of it came out readable."""
    assert blemishes(sheet) == []
    pdf = render_sheet(sheet)
    assert pdf_tools.page_count(pdf) == planned_pages(sheet)
    assert pdf_tools.smallest_font_size(pdf) >= 8
    assert pdf_tools.text_outside_margins(pdf) == {}
    assert overprinted(pdf) == []
    pdf_tools.tags_of(pdf)
    printed = squeezed(pdf_tools.text_of(pdf))
    paragraphs = re.findall(r"<p\b[^>]*>(.*?)</p>", sheet.body)
    wanted = (html.unescape(re.sub(r"<[^>]+>", "", each)) for each in paragraphs)
    assert [each for each in wanted if squeezed(each) not in printed] == []
    return pdf
