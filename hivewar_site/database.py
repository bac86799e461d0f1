"""Getting the database ready, and keeping it small."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.utils import timezone

from hivewar_site.accounts.models import OneTimeLink
from hivewar_site.backups import schema
from hivewar_site.limits import tallies, tickets
from hivewar_site.models import Receipt
from hivewar_site.outages import DISK, outage_behind

RECEIPT_LIFE = timedelta(days=7)


def prepare_database(*, migrate: bool = True) -> None:
    """Create or update the database, so that nobody has to know about `migrate`."""
    # Held until the process ends, which tells a restore that the site is in use.
    locks.lock(_in_use(settings.DATA_DIR), locks.LOCK_SH)
    with opened(), (settings.DATA_DIR / "migrate.lock").open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        refuse_newer_database()
        if migrate and schema.is_behind():
            call_command("migrate", interactive=False, verbosity=0)


def refuse_newer_database() -> None:
    if unknown := schema.unknown(schema.applied()):
        raise CommandError(
            f"{database_name()} was last used by a newer release of Hive War (it has the "
            f"migration {'.'.join(min(unknown))}). Install that release again, or go back to an "
            "older backup with `hivewar restore`."
        )


@contextmanager
def opened() -> Iterator[None]:
    """For a command: a fault of the database becomes one line that names it."""
    # SQLite would make the file readable by all, which matters in a folder that is not ours.
    if connection.vendor == "sqlite" and not settings.DATABASE_FILE.exists():
        settings.DATABASE_FILE.touch(mode=0o600)
    try:
        yield
    except Error as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        # SQLite needs a little room even to read, and calls the lack of it an I/O error.
        remedy = f" {DISK.remedy}" if outage_behind(error) is DISK else ""
        raise CommandError(f"{database_name()} cannot be used: {cause}.{remedy}") from error


def database_name() -> str:
    found = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(found["NAME"])
    server = ":".join(str(part) for part in (found["HOST"], found["PORT"]) if part)
    return f"The PostgreSQL database {found['NAME']} on {server or 'this computer'}"


@contextmanager
def alone() -> Iterator[None]:
    """Refuse while anything else uses the site. What starts here meanwhile waits its turn."""
    lock = _in_use(settings.DATA_DIR)
    if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
        raise CommandError("This site is running. Stop it, and then try again.")
    try:
        if connection.vendor == "postgresql" and _has_other_clients():
            raise CommandError(
                f"{database_name()} is in use. Stop the site on every host, and then try again."
            )
        yield
    finally:
        locks.unlock(lock)


def _has_other_clients() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None


@cache
def _in_use(folder: Path) -> IO[bytes]:
    return (folder / "in-use.lock").open("ab")


def prune() -> None:
    now = timezone.now()
    Receipt.objects.filter(created_at__lt=now - RECEIPT_LIFE).delete()
    OneTimeLink.objects.filter(used_at=None, expires_at__lt=now - RECEIPT_LIFE).delete()
    call_command("clearsessions")
    tallies.prune()
    tickets.prune()
