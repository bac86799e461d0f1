"""What every write shares: it counts once, and it can be refused with a sentence."""

import hashlib
import json
import logging
from collections.abc import Callable

from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest, HttpResponseRedirect
from django.utils import timezone

from hivewar_site.models import Receipt

logger = logging.getLogger(__name__)

ATTEMPTS = 3
# PostgreSQL's states, and SQLite's name, for a write that another one got in the way of.
MISSING_ROW = {"23503", "SQLITE_CONSTRAINT_FOREIGNKEY"}
COLLISIONS = {"40P01", "40001", "23505", *MISSING_ROW}


class Refused(Exception):
    """A write that cannot be carried out. Its text is shown to the player."""

    status = 422


class Stale(Refused):
    """The form was drawn from a version that someone has since changed."""

    status = 409


def write_once(request: HttpRequest, write: Callable[[], str]) -> HttpResponseRedirect:
    """Run `write` in a transaction and redirect to the address that it returns.

    The same form sent again (a double tap, a retry) redirects there without writing. After a
    deadlock or another collision, `write` is rolled back and run again.
    """
    queued = getattr(getattr(request, "_messages", None), "_queued_messages", [])
    earlier, attempts = len(queued), 0
    while True:
        try:
            return HttpResponseRedirect(_attempt(request, write))
        except DatabaseError as error:
            # Keys are checked at the commit, by when `write` may have announced its success.
            del queued[earlier:]
            attempts += 1
            state = _state_of(error)
            if state in MISSING_ROW and attempts == ATTEMPTS:
                raise Stale("Something that this needs has just been removed.") from error
            if state not in COLLISIONS or attempts == ATTEMPTS:
                raise
            logger.info("A write to %s met another (%s), and is tried again.", request.path, state)


@transaction.atomic
def _attempt(request: HttpRequest, write: Callable[[], str]) -> str:
    if not request.POST.get("write_key"):
        return write()
    # Plain SQL, as the ORM would take five queries for these two, in every tap.
    digest, table = _digest(request), Receipt._meta.db_table
    with connection.cursor() as cursor:
        # The same form at the same moment waits here, at the unique key, until the first has ended.
        cursor.execute(
            f"INSERT INTO {table} (digest, location, created_at) VALUES (%s, '', %s) "
            "ON CONFLICT DO NOTHING",
            [digest, connection.ops.adapt_datetimefield_value(timezone.now())],
        )
        if not cursor.rowcount:
            return Receipt.objects.get(digest=digest).location
        location = write()
        cursor.execute(f"UPDATE {table} SET location = %s WHERE digest = %s", [location, digest])
    return location


def _state_of(error: DatabaseError) -> str | None:
    cause = error.__cause__
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)


def _digest(request: HttpRequest) -> str:
    # The content counts too: after Back, the same key with other answers is a new write.
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = sorted(
        (key, file.name, file.size) for key, all_ in request.FILES.lists() for file in all_
    )
    return hashlib.sha256(json.dumps([request.path, fields, files]).encode()).hexdigest()
