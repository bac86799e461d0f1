"""Getting the database ready, and keeping it small."""

from datetime import timedelta

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from hivewar_site.accounts.models import OneTimeLink
from hivewar_site.models import Receipt

RECEIPT_LIFE = timedelta(days=7)


def prepare_database() -> None:
    """Create or update the database, so that nobody has to know about `migrate`."""
    # SQLite would make the file readable by all, which matters in a folder that is not ours.
    if connection.vendor == "sqlite" and not settings.DATABASE_FILE.exists():
        settings.DATABASE_FILE.touch(mode=0o600)
    with (settings.DATA_DIR / "migrate.lock").open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        try:
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise CommandError(f"{settings.DATABASE_FILE} cannot be used: {error}.") from error


def prune() -> None:
    now = timezone.now()
    Receipt.objects.filter(created_at__lt=now - RECEIPT_LIFE).delete()
    OneTimeLink.objects.filter(used_at=None, expires_at__lt=now - RECEIPT_LIFE).delete()
    call_command("clearsessions")
