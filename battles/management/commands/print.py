"""`hivewar print`: the Print sheets page without a server or a database."""

from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any, get_args

from django.core.management.base import CommandError

from battles.sheets.forms import POINTS_LIMITS, POINTS_RULE
from battles.sheets.printer import Flag, Order, Unprintable, printer_of, slug_of, usual_theatre
from battles.theatres.base import Theatre, theatres
from hivewar_site.management.base import PlainCommand
from hivewar_site.pdf.render import PdfUnavailable, render_sheet
from hivewar_site.pdf.sheet import Paper


class Command(PlainCommand):
    help = "Writes a theatre's briefing and quick reference to a PDF, with any cut-outs."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
        names = ", ".join(theatres())
        add("--theatre", default=usual_theatre().slug, help=f"{names}; default: %(default)s")
        add("--points", type=int, help="the points limit; default: the theatre's usual one")
        add("--paper", type=str.lower, choices=get_args(Paper), default="a4")
        offers = (
            f"{theatre.name}: {', '.join(_kinds(theatre))}" for theatre in theatres().values()
        )
        add("--sheet", help=f"write this sheet instead. {'. '.join(offers)}")
        for name, takers in _flags().items():
            words = ". ".join(f"{theatre.name}: {flag.help}" for theatre, flag in takers.items())
            repeats = any(flag.repeats for flag in takers.values())
            add(f"--{name}", action="append" if repeats else "store", help=words)

    def handle(self, *args: Any, **options: Any) -> None:
        output = options["output"]
        try:
            theatre = theatres()[slug_of("theatre", options["theatre"], theatres())]
            sheet, notes = printer_of(theatre).fill(_order(theatre, options))
            for note in notes:
                self.stderr.write(f"Note: {note}")
            output.write_bytes(render_sheet(sheet))
        except (Unprintable, PdfUnavailable) as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"Could not write {output}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {output}")


def _kinds(theatre: Theatre) -> list[str]:
    return [offer.slug for offer in theatre.sheet_offers()]


def _flags() -> dict[str, dict[Theatre, Flag]]:
    """By name, the theatres that take each."""
    found: dict[str, dict[Theatre, Flag]] = defaultdict(dict)
    for theatre in theatres().values():
        for flag in printer_of(theatre).flags:
            found[flag.name][theatre] = flag
    return found


def _order(theatre: Theatre, options: dict[str, Any]) -> Order:
    points, sheet = options["points"], options["sheet"]
    if points is not None and points not in POINTS_LIMITS:
        raise Unprintable(POINTS_RULE)
    if sheet is not None and sheet not in _kinds(theatre):
        raise Unprintable(
            f"{theatre.name} has no sheet “{sheet}”. Choose from: {', '.join(_kinds(theatre))}."
        )
    flags = _flags()
    given = {
        name: value for name in flags if (value := options[name.replace("-", "_")]) is not None
    }
    for name in given:
        if theatre not in flags[name]:
            others = " or ".join(f"--theatre {other.slug}" for other in flags[name])
            raise Unprintable(f"{theatre.name} takes no --{name}. It goes with {others}.")
    return Order(sheet, options["paper"], points, given)
