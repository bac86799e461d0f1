from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from hivewar_site import database
from hivewar_site.backups import keys, saving, schema
from hivewar_site.backups.management import INCOMPLETE
from hivewar_site.management.base import PlainCommand, file_argument
from hivewar_site.writes import Refused


class Command(PlainCommand):
    help = "Save the whole site to one file, even while it runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=file_argument, metavar="FILE", help="such as hivewar-backup.zip"
        )
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        # A backup changes nothing, so a site that awaits an upgrade is saved as it stands.
        database.prepare_database(migrate=False)
        if not schema.applied():
            raise CommandError(
                f"{database.database_name()} holds no site. Is HIVEWAR_DATA_DIR or DATABASE_URL "
                "set as it is for the server?"
            )
        path = file.resolve()
        is_own = path.parent == settings.DATA_DIR.resolve() and path.suffix != ".zip"
        if is_own or path.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
            raise CommandError(f"{path} is among the site's own files. Choose another folder.")
        try:
            saved = saving.save(path, overwrite=overwrite)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        for name in saved.manifest.left_out:
            self.stderr.write(f"Left out, as it is lost or its name is unsafe: {name!r}")
        self.stdout.write(
            f"Saved {saved.manifest.summary} to {path}.\n"
            "Keep it private: it holds password hashes, private links and secret picks."
        )
        if keys.is_given():
            self.stdout.write("It does not hold HIVEWAR_SECRET_KEY. Keep that safe as well.")
        if saved.kept:
            self.stderr.write(
                "Some stored files have been lost or damaged since the last backup. "
                f"It is kept as {saved.kept}."
            )
        if shortfall := saved.manifest.shortfall:
            raise CommandError(
                f"{shortfall} The rest is saved. Is HIVEWAR_FILES_DIR set as it is for the server?",
                returncode=INCOMPLETE,
            )
