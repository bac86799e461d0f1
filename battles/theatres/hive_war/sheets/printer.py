"""Hive War's part of `hivewar print` and of the Print sheets page."""

import re
from dataclasses import replace

from battles.sheets.printer import Flag, Order, Printer, Unprintable, slug_of
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import TABLE_SIDES
from battles.theatres.hive_war.sheets import unsaved
from battles.theatres.hive_war.sheets.catalogue import build_sheet, build_starter
from battles.theatres.hive_war.sheets.forms import HiveWarForm
from battles.theatres.hive_war.sheets.sides import open_breaches
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.hive_war.edits import EditError
from rulesdata.hive_war.limits import ROLES
from rulesdata.hive_war.loadout import Terms
from rulesdata.hive_war.pack import pack


class HiveWarPrinter(Printer):
    form = HiveWarForm
    flags = (
        Flag("mission", "a name or number, such as street-by-street, 2 or S1"),
        Flag("density", "ash, rubble or inferno"),
        Flag("asset", "one of your assets; can be repeated", repeats=True),
        Flag("stratagem", "one of your stratagems; can be repeated", repeats=True),
        Flag("weapon", "your Automated Turret's weapon"),
        Flag("role", "attacker or defender: yours, in a mission with roles"),
        Flag("table", "in inches; 72x48 if left out"),
    )

    def reference(self, paper: Paper) -> Sheet:
        return build_sheet("reference-whole", shared=Brief(), paper=paper)

    def fill(self, order: Order) -> tuple[Sheet, list[str]]:
        brief = _brief(order)
        notes = open_breaches(brief, brief.sides[0])
        if not order.sheet:
            return build_starter(brief, paper=order.paper), notes
        own = replace(brief, sides=(replace(brief.sides[0], is_own=True), brief.sides[1]))
        return build_sheet(order.sheet, shared=brief, own=own, paper=order.paper), notes


def _brief(order: Order) -> Brief:
    given = order.flags
    numbers = {slug: mission.number for slug, mission in pack().missions.items()}
    mission = order.slug("mission", pack().missions, numbers)
    density = order.slug("density", pack().densities)
    weapon = order.slug("weapon", unsaved.weapon_options())
    picks = [slug_of("asset", name, pack().assets) for name in given.get("asset", ())]
    picks += [slug_of("stratagem", name, pack().stratagems) for name in given.get("stratagem", ())]
    role = next((each for each in ROLES if each == given.get("role", "").lower()), None)
    if "role" in given and role is None:
        raise Unprintable(f"--role takes {' or '.join(ROLES)}.")
    terms = Terms(mission, density, role, order.points or unsaved.USUAL_POINTS)
    try:
        table = _table(given.get("table", "72x48"))
        return unsaved.unsaved_brief(terms, picks, weapon=weapon or "", table=table)
    except EditError as error:
        raise Unprintable(str(error)) from error


def _table(given: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{2,3}) ?[xX×] ?(\d{2,3})", given)
    if not match or any(int(side) not in TABLE_SIDES for side in match.groups()):
        raise Unprintable(
            f"--table takes two sides of {TABLE_SIDES[0]} to {TABLE_SIDES[-1]} inches, as in 72x48."
        )
    short, long = sorted(map(int, match.groups()))
    return long, short


PRINTER = HiveWarPrinter()
