"""The kind of job that makes a PDF. These functions run in the worker process."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from hivewar_site.jobs.kinds import JobFailed, Json, Kind, Report
from hivewar_site.pdf import cache
from hivewar_site.pdf.render import PdfUnavailable, render_sheet
from hivewar_site.pdf.sheet import Sheet

UNAVAILABLE = "unavailable"
_EVERY_FACE = (
    '<section class="part"><h1>Hive War</h1><h3>Ready</h3>'
    "<table><tr><th>to</th><td>print <i>sheets</i></td></tr></table></section>"
)


def make_pdf(payload: Json, report: Report) -> Json:
    sheet = sheet_from(payload["sheet"])
    with _progress_sent_to(report):
        pdf = render_or_fail(sheet)
    cache.write(payload["key"], pdf)
    return {"bytes": len(pdf)}


def sheet_from(fields: Json) -> Sheet:
    return replace(Sheet(**fields), stylesheets=tuple(fields["stylesheets"]))


def warm_up() -> None:
    render_or_fail(Sheet("Warming up", _EVERY_FACE))


PDF = Kind(run=make_pdf, time_limit=90, warm_up=warm_up)


def render_or_fail(sheet: Sheet) -> bytes:
    try:
        return render_sheet(sheet)
    except PdfUnavailable as error:
        raise JobFailed(UNAVAILABLE, str(error)) from error


class _Progress(logging.Handler):
    """Turns WeasyPrint's progress log into words for a player."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
        self.pages = 0

    def emit(self, record: logging.LogRecord) -> None:
        step = record.getMessage()
        if step.startswith("Step 3"):
            self.report(10, "Setting the type")
        elif step == f"Step 5 - Creating layout - Page {self.pages + 1}":
            self.pages += 1
            # The number of pages is not known yet, so the bar slows as it fills.
            self.report(85 - 260 // (self.pages + 3), f"Laying out page {self.pages}")
        elif step.startswith("Step 6"):
            self.report(90, "Writing the PDF")


@contextmanager
def _progress_sent_to(report: Report) -> Iterator[None]:
    log, handler = logging.getLogger("weasyprint.progress"), _Progress(report)
    log.setLevel(logging.INFO)
    log.propagate = False
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
