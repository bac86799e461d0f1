"""`hivewar data`: add, list and remove the site's army data."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from hivewar_site.database import prepare_database
from hivewar_site.management.base import PlainCommand
from hivewar_site.writes import Refused
from rosters.armydata import library, services
from rosters.armydata.games import GAMES
from rosters.armydata.models import DataSet


class Command(PlainCommand):
    help = "Add, list or remove the army data that rosters are built from."
    requires_system_checks = []
    _shown = ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="Install a known game, a folder or a zip.")
        games = ", ".join(f"{game.slug} ({game.name})" for game in GAMES)
        add.add_argument(
            "words",
            nargs="+",
            metavar="SOURCE",
            help=f"A folder, a zip, or a game to download from the BSData community: {games}.",
        )
        listing = actions.add_parser("list", help="List the installed sets.")
        listing.add_argument("--report", action="store_true", help="Add each set's report.")
        remove = actions.add_parser("remove", help="Remove a set that no roster uses.")
        remove.add_argument("digest", metavar="ID", help="As `hivewar data list` shows it.")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        prepare_database()
        try:
            if action == "add":
                self._add(" ".join(options["words"]))
            elif action == "list":
                self._list(with_report=options["report"])
            else:
                self._remove(options["digest"])
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal

    def _add(self, source: str) -> None:
        try:
            outcome = services.add(source, progress=self._progress)
        finally:
            if self._shown and self.stderr.isatty():
                self._show("")
        self._say(outcome.sentence)
        self._say(f"  {_contents(outcome.data_set)}")
        self._report(outcome.data_set, outcome.left_out)

    def _list(self, *, with_report: bool) -> None:
        used = services.digests_in_use()
        for each in library.installed():
            self._say(f"{each.short_digest}  {each.game_name}")
            in_use = " Rosters use it." if each.digest in used else ""
            when = "Built in" if each.is_example else f"Installed {each.day} from {each.origin}"
            self._say(f"  {when}. {_contents(each)}{in_use}")
            if with_report:
                self._report(each, each.left_out)

    def _remove(self, digest: str) -> None:
        found = [each for each in library.installed() if each.digest.startswith(digest.lower())]
        if len(digest) < 4 or len(found) != 1:
            raise Refused(f"“{digest}” is not the id of one set. `hivewar data list` shows them.")
        services.remove(found[0])
        self._say(f"Removed {found[0]}.")

    def _report(self, data_set: DataSet, left_out: list[str]) -> None:
        for sentence in left_out:
            self._say(f"  Left out: {sentence}")
        for heading, findings in data_set.report:
            self._say(f"  {heading}:")
            for finding in findings:
                self._say(f"    {finding.what}: {finding.count:,}")
                for place in finding.examples:
                    self._say(f"      {place}")
        if not data_set.audit:
            self._say("  No dangling links and no unknown constructs.")

    def _progress(self, percent: int, step: str) -> None:
        if self.stderr.isatty():
            self._show(f"{percent:3}% {step}"[:78])
        # A log gets one line for each step, however many megabytes it counts.
        elif (stage := step.partition(":")[0]) != self._shown:
            self._shown = stage
            self.stderr.write(f"{percent:3}% {stage}", style_func=str)

    def _show(self, line: str) -> None:
        self.stderr.write(f"\r{line:{len(self._shown)}}\r", style_func=str, ending="")
        self.stderr.flush()
        self._shown = line

    def _say(self, text: str) -> None:
        # A Windows pipe may be unable to carry a name's script.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _contents(data_set: DataSet) -> str:
    return f"Factions: {data_set.factions}. Files: {data_set.files}."
