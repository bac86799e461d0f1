"""Faults that are nobody's mistake and will pass: a full disk, a lost database, a locked one.

Each gets a sentence, a page that needs no database, and one line in the log.
"""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from hivewar_site.spool import LostBody

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outage:
    code: str
    status: int
    retry_seconds: int
    heading: str
    sentence: str
    """For a player, with nothing around it."""
    remedy: str
    """For whoever runs the site."""


DISK = Outage(
    "disk",
    507,
    60,
    "The site cannot save just now",
    "The site's disk is full or failing. Tell whoever runs it, then try again.",
    "Free some space where the site keeps its database, its files and temporary files.",
)
LOST = Outage(
    "database",
    503,
    5,
    "The site has lost its database",
    "The site cannot reach its database. Try again in a moment.",
    "Check that the database is running and that this computer can reach it.",
)
BUSY = Outage(
    "busy",
    503,
    5,
    "The database is busy",
    "The site's database is busy with something else. Try again in a moment.",
    "If it goes on, close any other program that has the database open.",
)

_SQLITE = {
    sqlite3.SQLITE_FULL: DISK,
    # A quota or a size limit comes as this, and so does a full disk under the WAL's index.
    sqlite3.SQLITE_IOERR: DISK,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: LOST,
}
# By SQLSTATE, or the start of one.
_POSTGRES = {
    "53100": DISK,
    "58030": DISK,
    "08": LOST,
    "57P": LOST,
    "53300": BUSY,
    "55P03": BUSY,
    "57014": BUSY,
    "40001": BUSY,
    "40P01": BUSY,
}
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}


def outage_behind(error: BaseException | None) -> Outage | None:
    """Looks at what led to the error too, as Django's sessions disguise the database's."""
    return next(filter(None, map(_outage_of, _causes(error))), None)


def log_outage(error: BaseException, during: str) -> Outage | None:
    """As `outage_behind`, with the line in the log."""
    for cause in _causes(error):
        if outage := _outage_of(cause):
            said = " ".join(str(cause).split()).rstrip(".")
            logger.error("%s failed: %s. %s", during, said, outage.remedy)
            return outage
    return None


@contextmanager
def unless_disk_is_full(during: str) -> Iterator[None]:
    """Around a write that a page makes in passing, and can be read without."""
    try:
        yield
    except DatabaseError as error:
        if outage_behind(error) is not DISK:
            raise
        log_outage(error, during)


def explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The answer to a request that met an outage. None for any other error."""
    if error is None or (outage := outage_behind(error)) is None:
        return None
    # Middleware can meet the same fault again on the way out.
    if not getattr(request, "met_outage", False):
        request.met_outage = True  # type: ignore[attr-defined]
        log_outage(error, f"{request.method} {request.path!r}")
    # By the header, since the fault may have come before `request.htmx`.
    if request.headers.get("HX-Request") == "true":
        body, kind = outage.sentence, "text/plain"
    else:
        query = request.META.get("QUERY_STRING", "")
        context = {"outage": outage, "was_sent": request.method == "POST", "query": query}
        # Drawn without the request, whose player would have to be looked up.
        body, kind = render_to_string("outage.html", context), "text/html"
    headers = {"Retry-After": str(outage.retry_seconds), "Cache-Control": "no-store"}
    response = HttpResponse(body, f"{kind}; charset=utf-8", outage.status, headers=headers)
    # Or Django would add a traceback, for every poll of every phone.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


class ExplainOutages(MiddlewareMixin):
    """For views. Django hands the errors of other middleware to `errors.py` instead."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        body = request.META.get("wsgi.input")
        return explain(request, body.error) if isinstance(body, LostBody) else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain(request, error)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == LOST.status:  # Such as a PDF that could not be made.
            response.setdefault("Retry-After", str(LOST.retry_seconds))
        return response


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _outage_of(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        # tempfile tries a write in each folder, and says only this if none takes it.
        nowhere = str(error.strerror).startswith("No usable temporary directory")
        return DISK if nowhere or error.errno in _NO_ROOM else None
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, DatabaseError | InterfaceError) and hasattr(error.__cause__, "sqlstate"):
        if state := getattr(error.__cause__, "sqlstate", None):
            return next((each for key, each in _POSTGRES.items() if state.startswith(key)), None)
        # No server was there to give a state.
        return LOST if isinstance(error, OperationalError) else None
    return None
