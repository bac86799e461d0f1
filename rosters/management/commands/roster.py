"""`hivewar roster`: show or print a roster file, with no account, server or database."""

import json
from argparse import ArgumentParser
from dataclasses import asdict, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from hivewar_site.pdf.render import PdfUnavailable, render_sheet
from rosters.builder.binding.checking import checked
from rosters.files import FileRefused, read_source
from rosters.files.limits import MAX_BYTES
from rosters.loadouts.from_file import take_assets
from rosters.sheet import roster_sheet
from rosters.source.document import MAX_POINTS, Source
from rosters.source.resolve import resolve
from rulesdata.army import Army, Unit, format_points
from rulesdata.army_checks import check_limits
from rulesdata.problems import Problem, Severity


class Command(BaseCommand):
    help = "Show or print a roster file (.rosz, .ros, .json or a text list)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        show = actions.add_parser("show", help="List the units, points and problems.")
        show.add_argument("--json", action="store_true", help="Write JSON, for programs.")
        sheet = actions.add_parser("print", help="Write the roster sheet as a PDF.")
        sheet.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
        sheet.add_argument("--glossary", action="store_true", help="Add the text of every rule.")
        sheet.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
        for action in (show, sheet):
            action.add_argument("file", type=Path, metavar="FILE")
            action.add_argument(
                "--data",
                type=Path,
                metavar="FOLDER",
                help="Price and check the roster afresh with this army data (a folder or a zip).",
            )
            action.add_argument(
                "--limit", type=int, metavar="POINTS", help="Use this in place of the file's limit."
            )

    def handle(self, *args: Any, action: str, file: Path, **options: Any) -> None:
        source = _limited(_read(file), options["limit"])
        if action == "print":
            source = _without_assets(source)
        army, problems = _check(source, options["data"])
        if action == "print":
            self._print(army, file, options)
            for problem in problems:
                self.stderr.write(_problem_line(problem))
        elif options["json"]:
            self.stdout.write(json.dumps(_as_json(army, problems), indent=2))
        else:
            self._say(_as_text(army, problems))

    def _print(self, army: Army, file: Path, options: dict[str, Any]) -> None:
        output: Path = options["output"]
        if output.exists() and output.samefile(file):
            raise CommandError("The PDF would overwrite the roster file. Give -o another name.")
        sheet = roster_sheet(army, glossary=options["glossary"], paper=options["paper"])
        try:
            output.write_bytes(render_sheet(sheet))
        except PdfUnavailable as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
        self._say(f"Wrote {output}")

    def _say(self, text: str) -> None:
        # A Windows pipe may be unable to carry a name's script.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _read(file: Path) -> Source:
    try:
        with file.open("rb") as opened:
            return read_source(opened.read(MAX_BYTES + 1), file.name)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except FileRefused as error:
        raise CommandError(f"{file}: {error}") from error


def _limited(source: Source, limit: int | None) -> Source:
    if limit is None:
        return source
    if not 1 <= limit <= MAX_POINTS:
        raise CommandError(f"--limit takes a number of points from 1 to {MAX_POINTS:,}.")
    return replace(source, details=replace(source.details, points_limit=limit))


def _without_assets(source: Source) -> Source:
    """The sheet is shown to an opponent."""
    rest, assets = take_assets(source)
    if not assets:
        return source
    note = Problem("assets", Severity.ADVICE, "Assets are secret, so the sheet leaves them out.")
    return replace(rest, report=(*source.report, note))


def _check(source: Source, folder: Path | None) -> tuple[Army, list[Problem]]:
    if folder is None:
        army = resolve(source)
        return army, [*check_limits(army, army.points_limit), *source.report]
    try:
        return checked(source, folder)
    except FileRefused as error:
        raise CommandError(f"--data {folder}: {error}") from error


def _number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _as_json(army: Army, problems: list[Problem]) -> dict[str, Any]:
    return {
        "format": 1,
        "name": army.name,
        "points": _number(army.points),
        "units": [
            {"name": u.name, "role": u.role, "points": _number(u.points), "models": u.models}
            for u in army.units
        ],
        "problems": [asdict(problem) for problem in problems],
    }


def _as_text(army: Army, problems: list[Problem]) -> str:
    limit = f" of {army.points_limit:,}" if army.points_limit else ""
    about = ", ".join(filter(None, (army.game_name, army.faction, army.allegiance)))
    lines = [f"{army.name}: {format_points(army.points)}{limit} points", *filter(None, [about])]
    for detachment in army.all_detachments():
        if detachment.units or detachment.option_points:
            lines += ["", detachment.name, *map(_unit_line, detachment.units)]
        if detachment.option_points:
            lines.append(f"{format_points(detachment.option_points):>7}  Its own options")
    return "\n".join(
        [*lines, "", *(map(_problem_line, problems) if problems else ["No problems."])]
    )


def _unit_line(unit: Unit) -> str:
    models = "1 model" if unit.models == 1 else f"{unit.models} models"
    about = ", ".join(filter(None, (unit.role, models)))
    return f"{format_points(unit.points):>7}  {unit.name} ({about})"


def _problem_line(problem: Problem) -> str:
    return f"{problem.severity.capitalize()}: {problem.message}"
