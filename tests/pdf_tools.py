"""Reading PDFs in tests. Every function takes the PDF's bytes; lengths are in points."""

import ctypes
import io
import math
import re
import time

import pypdf
import pypdfium2
import pypdfium2.raw as pdfium

MM = 72 / 25.4
MOST_MARGIN_LINES = 5


def get_pdf(client, url, data=None):
    """GETs a sheet, asking again as the progress page does. The test needs a database."""
    deadline = time.monotonic() + 120
    while (response := client.get(url, data, follow=True)).status_code == 202:
        assert time.monotonic() < deadline, f"{url} is still being made"
    assert response.status_code == 200, f"{url} answered {response.status_code}"
    assert response["Content-Type"] == "application/pdf"
    return response.content


def page_count(pdf):
    return len(pypdfium2.PdfDocument(pdf))


def page_sizes(pdf):
    """Width and height of each page, in whole millimetres."""
    pages = pypdfium2.PdfDocument(pdf)
    return [tuple(round(side / MM) for side in page.get_size()) for page in pages]


def page_texts(pdf):
    """Each page's text with single spaces. Headings come back in capitals, as printed."""
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    # PDFium writes U+FFFE for a hyphen at the end of a line.
    return [" ".join(text.replace("\ufffe", "-").split()) for text in texts]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def squeezed(text):
    """Without case or spaces, to look for words however they were wrapped or capitalised."""
    return "".join(text.casefold().split())


def outline(pdf):
    """Bookmarks as (level, title, page number), both counted from 1."""
    return [
        (mark.level + 1, mark.get_title(), mark.get_dest().get_index() + 1)
        for mark in pypdfium2.PdfDocument(pdf).get_toc()
    ]


def tags_of(pdf):
    """Each element of the structure tree as (type, alternative text), once the tree is checked.

    It reads through PDFium, which finds a page's elements as a screen reader's viewer does.
    """
    document = pypdfium2.PdfDocument(pdf)
    assert document.is_tagged()
    assert document.get_metadata_value("Title")
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    assert reader.root_object["/Lang"] == "en-GB"
    assert reader.root_object["/ViewerPreferences"]["/DisplayDocTitle"]
    tags = []
    for page, source in zip(document, reader.pages, strict=True):
        tree, owned = pdfium.FPDF_StructTree_GetForPage(page), set()
        tops = range(pdfium.FPDF_StructTree_CountChildren(tree))
        waiting = [pdfium.FPDF_StructTree_GetChildAtIndex(tree, index) for index in tops]
        for element in filter(None, waiting):
            kind = _string(pdfium.FPDF_StructElement_GetType, element)
            tags.append((kind, _string(pdfium.FPDF_StructElement_GetAltText, element)))
            for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
                waiting.append(pdfium.FPDF_StructElement_GetChildAtIndex(element, index))
                owned.add(pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index))
        pdfium.FPDF_StructTree_Close(tree)
        marked = set(map(int, re.findall(rb"/MCID (\d+)", source.get_contents().get_data())))
        # The running title, the page number and a private mark stand outside the tree.
        assert marked & owned
        assert len(marked - owned) <= MOST_MARGIN_LINES
    assert ("H1", "") in tags
    assert ("Figure", "") not in tags
    return tags


def _string(getter, element):
    buffer = ctypes.create_string_buffer(getter(element, None, 0))
    getter(element, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le").rstrip("\0")


def font_names(pdf):
    """The embedded fonts, such as "Source-Sans-3-Bold"."""
    pages = pypdf.PdfReader(io.BytesIO(pdf)).pages
    fonts = (font for page in pages for font in page["/Resources"]["/Font"].values())
    return {font["/BaseFont"].partition("+")[2].replace(",", "") for font in fonts}


def smallest_font_size(pdf):
    """As printed, so text in a scaled SVG counts at its size on paper."""
    sizes = []
    for _, _, text, index in _characters(pdf):
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
        sizes.append(pdfium.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d))
    return round(min(sizes), 1)


def text_outside_margins(pdf):
    """The characters that stray into a side margin or off the paper, by page number."""
    # Glyphs may overhang a little. The running title and private mark live above and below.
    side, end = 9.4 * MM, 4 * MM
    strays = {}
    for number, (width, height), text, index in _characters(pdf):
        left, bottom, right, top = text.get_charbox(index)
        if left < side or right > width - side or bottom < end or top > height - end:
            strays[number] = strays.get(number, "") + chr(pdfium.FPDFText_GetUnicode(text, index))
    return strays


def left_edges(pdf, character):
    """How far from the left of the paper each occurrence of the character starts."""
    return [
        text.get_charbox(index, loose=True)[0]
        for _, _, text, index in _characters(pdf)
        if pdfium.FPDFText_GetUnicode(text, index) == ord(character)
    ]


def _characters(pdf):
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        size, text = page.get_size(), page.get_textpage()
        for index in range(text.count_chars()):
            if not chr(pdfium.FPDFText_GetUnicode(text, index)).isspace():
                yield number, size, text, index
