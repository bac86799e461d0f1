"""A sheet as a whole HTML document: the same one for WeasyPrint and for a browser."""

import html
import re
import unicodedata
from collections.abc import Iterable

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.text import Truncator

from hivewar_site.pdf.sheet import Sheet

# So that even the widest letters fit in the two lines of a page's margin.
RUNNING_TEXT_LIMIT = 110
_POSTER_SIZES = {"a4": "a3", "letter": "11in 17in"}
_LONG_WORD = re.compile(r"(\S{60})\S{2,}")
_PRIVATE_PART = re.compile(r'<section\b[^<>]*\sdata-private="([^"]*)"')


def sheet_html(sheet: Sheet, *, links: Iterable[str] = (), toolbar: str = "") -> str:
    """`links` are the URLs of stylesheets for a browser; the renderer brings its own."""
    context = {
        "title": one_line(sheet.title),
        "links": links,
        "poster": sheet.poster,
        "page_css": mark_safe(page_css(sheet)),
        "toolbar": mark_safe(toolbar),
        "body": mark_safe(f"<main>{sheet.body}</main>" if toolbar else sheet.body),
    }
    return render_to_string("pdf/document.html", context)


def page_css(sheet: Sheet) -> str:
    """The paper, the running title, and a named page for each private mark.

    Browsers have no `string-set`, so the words are written into the rules themselves.
    """
    title = _running_text(sheet.title)
    size = _POSTER_SIZES[sheet.paper] if sheet.poster else sheet.paper
    rules = [f"@page{{size:{size};@bottom-left{{content:{title}}}}}"]
    marks = dict.fromkeys(html.unescape(mark) for mark in _PRIVATE_PART.findall(sheet.body))
    for number, mark in enumerate(marks):
        rules.append(f"[data-private={_css_string(mark)}]{{page:private-{number}}}")
        rules.append(f"@page private-{number}{{@top-center{{content:{_running_text(mark)}}}}}")
    return "".join(rules)


def one_line(text: str) -> str:
    printable = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join("".join(printable).split())


def _running_text(text: str) -> str:
    words = _LONG_WORD.sub(r"\1…", one_line(text))
    return _css_string(Truncator(words).chars(RUNNING_TEXT_LIMIT))


def _css_string(text: str) -> str:
    """Only letters and digits stay as they are, so nothing can end the string or the <style>."""
    return '"' + re.sub(r"[^A-Za-z0-9]", lambda found: f"\\{ord(found[0]):06x}", text) + '"'
