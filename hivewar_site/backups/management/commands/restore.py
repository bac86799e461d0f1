from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from hivewar_site import database
from hivewar_site.backups import restoring
from hivewar_site.backups.archive import Archive
from hivewar_site.backups.management import INCOMPLETE
from hivewar_site.management.base import PlainCommand, file_argument
from hivewar_site.writes import Refused


class Command(PlainCommand):
    help = "Check a backup, and fill this site from it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=file_argument, metavar="FILE", help="made by `hivewar backup`"
        )
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--check", action="store_true", help="only check the backup")
        choice.add_argument(
            "--overwrite",
            action="store_true",
            help="replace all that the site holds, after saving it in the data folder",
        )

    def handle(self, *args: Any, file: Path, check: bool, overwrite: bool, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                archive = Archive(source)
                notes = [] if check else self.restore(archive, overwrite)
        except OSError as error:
            cause = f"{error.filename or file} cannot be used: {error.strerror or error}."
            raise CommandError(f"{cause} Nothing was changed.") from None
        except Refused as refusal:
            raise CommandError(f"{refusal} Nothing was changed.") from None
        manifest = archive.manifest
        if check and manifest.shortfall:
            raise CommandError(f"{manifest.shortfall} The rest is sound.", returncode=INCOMPLETE)
        self.stdout.write(
            f"{'The backup is whole:' if check else 'Restored'} {manifest.summary}, saved by Hive "
            f"War {manifest.version} on {timezone.localtime(manifest.made_at):%d %B %Y at %H:%M}."
        )
        for note in notes:
            self.stdout.write(note)

    def restore(self, archive: Archive, overwrite: bool) -> list[str]:
        with database.opened(), database.alone():
            return restoring.restore(archive, overwrite=overwrite)
