"""`hivewar print`: the Print sheets page without a server or a database."""

import re
from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError

from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import TABLE_SIDES
from battles.theatres.hive_war.sheets import unsaved
from battles.theatres.hive_war.sheets.catalogue import KINDS, build_sheet, build_starter
from battles.theatres.hive_war.sheets.sides import open_breaches
from hivewar_site.pdf.render import PdfUnavailable, render_sheet
from hivewar_site.pdf.sheet import Paper
from rulesdata.hive_war.edits import EditError
from rulesdata.hive_war.limits import ROLES
from rulesdata.hive_war.loadout import Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission, Weapon
from rulesdata.schema import Record


class Command(BaseCommand):
    help = "Writes a Hive War briefing and quick reference to a PDF, with cards for any picks."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
        add("--mission", help="a name or number, such as street-by-street, 2 or S1")
        add("--density", help="ash, rubble or inferno")
        add("--points", type=int, default=unsaved.USUAL_POINTS, help="default: %(default)s")
        add("--asset", action="append", default=[], help="one of your assets; can be repeated")
        add("--stratagem", action="append", default=[], help="one of your stratagems; the same")
        add("--weapon", help="your Automated Turret's weapon")
        add("--role", type=str.lower, choices=ROLES, help="yours, in a mission with roles")
        add("--table", default="72x48", help="in inches; default: %(default)s")
        add("--paper", type=str.lower, choices=get_args(Paper), default="a4")
        add("--sheet", choices=list(KINDS), help="write this sheet instead")

    def handle(self, *args: Any, **options: Any) -> None:
        brief, paper, output = _brief(options), options["paper"], options["output"]
        for note in open_breaches(brief, brief.sides[0]):
            self.stderr.write(f"Note: {note}")
        if options["sheet"]:
            own = replace(brief, sides=(replace(brief.sides[0], is_own=True), brief.sides[1]))
            sheet = build_sheet(options["sheet"], shared=brief, own=own, paper=paper)
        else:
            sheet = build_starter(brief, paper=paper)
        try:
            output.write_bytes(render_sheet(sheet))
        except PdfUnavailable as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"Could not write {output}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {output}")


def _brief(options: dict[str, Any]) -> Brief:
    if options["points"] not in unsaved.POINTS_LIMITS:
        raise CommandError(unsaved.POINTS_RULE)
    mission, density, weapon = (
        None if options[name] is None else _slug(name, options[name], records)
        for name, records in (
            ("mission", pack().missions),
            ("density", pack().densities),
            ("weapon", unsaved.weapon_options()),
        )
    )
    picks = [_slug("asset", given, pack().assets) for given in options["asset"]]
    picks += [_slug("stratagem", given, pack().stratagems) for given in options["stratagem"]]
    terms = Terms(mission, density, options["role"], options["points"])
    try:
        return unsaved.unsaved_brief(
            terms, picks, weapon=weapon or "", table=_table(options["table"])
        )
    except EditError as error:
        raise CommandError(str(error)) from error


def _table(given: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{2,3}) ?[xX×] ?(\d{2,3})", given)
    if not match or any(int(side) not in TABLE_SIDES for side in match.groups()):
        raise CommandError(
            f"--table takes two sides of {TABLE_SIDES[0]} to {TABLE_SIDES[-1]} inches, as in 72x48."
        )
    short, long = sorted(map(int, match.groups()))
    return long, short


def _slug(noun: str, given: str, records: Mapping[str, Record | Weapon]) -> str:
    """By slug, name or mission number, or by a part of a name that only one record has."""
    key = _key(given)
    matches = [slug for slug, record in records.items() if key in _keys(record)]
    if not matches and len(key) > 2:
        matches = [slug for slug, record in records.items() if key in _key(record.name)]
    if len(matches) == 1:
        return matches[0]
    fault = "More than one" if matches else "No"
    raise CommandError(
        f"{fault} {noun} is called “{given}”. Choose from: {', '.join(matches or records)}."
    )


def _keys(record: Record | Weapon) -> set[str]:
    names = {record.slug, record.name}
    if isinstance(record, Mission):
        names |= {record.number, f"mission {record.number}"}
    return set(map(_key, names))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
