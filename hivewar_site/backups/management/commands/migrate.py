from typing import Any

from django.core.management import CommandError
from django.db import connection

from hivewar_site import database
from hivewar_site.backups import restoring, saving, schema
from hivewar_site.writes import Refused


class Command(schema.MigrateWithin):
    """Django's `migrate`, all or nothing, and on SQLite only after a backup."""

    def handle(self, *args: Any, **options: Any) -> None:
        self.owes_backup = connection.vendor == "sqlite"
        with database.opened(), schema.changing():
            database.refuse_newer_database()
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if self.owes_backup and action in ("apply_start", "unapply_start"):
            self.owes_backup = False
            self.back_up()
        super().migration_progress_callback(action, migration, fake)

    def back_up(self) -> None:
        if restoring.site_is_empty():
            return
        try:
            saved = saving.save_before_migration()
        except Refused as refusal:
            raise CommandError(f"{refusal} The database is not upgraded without one.") from None
        # Not to stdout, which may be the JSON of the command that set off this upgrade.
        self.stderr.write(
            f"Upgrading the database. It is backed up in {saved.path}.", style_func=str
        )
        if saved.manifest.shortfall:
            self.stderr.write(saved.manifest.shortfall)
