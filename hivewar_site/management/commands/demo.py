from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from hivewar_site.accounts.players import guest_return_path
from hivewar_site.address import absolute_url
from hivewar_site.database import prepare_database
from hivewar_site.demo import demo_sheets, load_example_player
from hivewar_site.management.base import PlainCommand
from hivewar_site.pdf.render import PdfUnavailable, render_sheet


class Command(PlainCommand):
    help = "Load invented armies and battles to explore, or print one of every sheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--print",
            dest="folder",
            type=Path,
            metavar="FOLDER",
            help="load nothing, and write one PDF of every kind of sheet into this folder",
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        prepare_database()
        if folder is not None:
            self.print_sheets(folder)
            return
        link = absolute_url(guest_return_path(load_example_player()))
        self.stdout.write(
            "The example armies and battles are loaded. This private link opens them:\n"
            f"  {link}\n"
            "If the site is not running, start it with `hivewar serve`, which shows the link again."
        )

    def print_sheets(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, sheet in demo_sheets().items():
                path = folder / f"{name}.pdf"
                path.write_bytes(render_sheet(sheet))
                self.stdout.write(str(path))
        except PdfUnavailable as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Nothing can be written to {folder}: {error.strerror}.") from None
