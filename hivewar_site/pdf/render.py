"""A sheet to PDF bytes, in this process. Web requests go through `views.sheet_response`."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from hivewar_site.pdf import styles
from hivewar_site.pdf.document import sheet_html
from hivewar_site.pdf.libraries import PdfUnavailable, load_weasyprint
from hivewar_site.pdf.sheet import Sheet

__all__ = ["PdfUnavailable", "render_sheet"]

_SVG = "{http://www.w3.org/2000/svg}"
# WeasyPrint promises nothing about threads.
_one_at_a_time = threading.Lock()


def render_sheet(sheet: Sheet) -> bytes:
    with _one_at_a_time, _collector_paused():
        return _renderer().render(sheet)


class _Renderer:
    """Keeps the fonts and parsed stylesheets, which cost more to load than a short sheet does."""

    def __init__(self) -> None:
        self.weasyprint = load_weasyprint()
        self.fonts = self.weasyprint.text.fonts.FontConfiguration()
        self.fetch_nothing = self.weasyprint.urls.URLFetcher(allowed_protocols={"data"})
        self.parsed: dict[str, Any] = {}
        # The one place where files are opened by URL: our own list of our own fonts.
        self.weasyprint.CSS(
            filename=styles.static_file(styles.FONTS),
            font_config=self.fonts,
            url_fetcher=self.weasyprint.urls.URLFetcher(allowed_protocols={"file"}),
        )

    def stylesheet(self, name: str) -> Any:
        path = styles.static_file(name)
        digest = styles.digest_of(path)
        if digest not in self.parsed:
            self.parsed[digest] = self.weasyprint.CSS(
                string=path.read_text("utf-8"),
                font_config=self.fonts,
                url_fetcher=self.fetch_nothing,
            )
        return self.parsed[digest]

    def render(self, sheet: Sheet) -> bytes:
        document = self.weasyprint.HTML(string=sheet_html(sheet), url_fetcher=self.fetch_nothing)
        stylesheets = [self.stylesheet(name) for name in styles.stylesheets_of(sheet)]
        _title_pictures(document.etree_element)
        pdf: bytes = document.write_pdf(
            stylesheets=stylesheets, font_config=self.fonts, pdf_tags=True
        )
        return pdf


def _title_pictures(root: Element) -> None:
    """WeasyPrint reads alternative text only from a <title>, which on a page is a tooltip."""
    for picture in root.iter(f"{_SVG}svg"):
        if (label := picture.get("aria-label")) and picture.find(f"{_SVG}title") is None:
            SubElement(picture, f"{_SVG}title").text = label


@cache
def _renderer() -> _Renderer:
    return _Renderer()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Layout makes many objects and frees few, so searching them for garbage is wasted time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
