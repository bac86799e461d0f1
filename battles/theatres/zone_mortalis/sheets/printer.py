"""Zone Mortalis's part of `hivewar print` and of the Print sheets page."""

from battles.sheets.printer import Flag, Order, Printer, Unprintable
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.catalogue import build_sheet, build_starter
from battles.theatres.zone_mortalis.sheets.forms import LONGEST_SEED, SEED_RULE, ZoneMortalisForm
from battles.theatres.zone_mortalis.sheets.unsaved import unsaved_brief
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.zone_mortalis.army import POINTS_LIMIT
from rulesdata.zone_mortalis.pack import pack


class ZoneMortalisPrinter(Printer):
    form = ZoneMortalisForm
    flags = (
        Flag("mission", "a name or number, such as sector-sweep or 2"),
        Flag("map", "primus, secundus or tertius; the mission's own if left out"),
        Flag("seed", "any word, for a board of walls and doors; a bare board if left out"),
    )

    def reference(self, paper: Paper) -> Sheet:
        return build_sheet("reference-whole", shared=Brief(), paper=paper)

    def fill(self, order: Order) -> tuple[Sheet, list[str]]:
        numbers = {slug: mission.number for slug, mission in pack().missions.items()}
        seed = order.flags.get("seed", "").strip()
        if len(seed) > LONGEST_SEED:
            raise Unprintable(SEED_RULE)
        brief = unsaved_brief(
            order.slug("mission", pack().missions, numbers) or "",
            order.slug("map", pack().configurations) or "",
            order.points or POINTS_LIMIT,
            seed,
        )
        if order.sheet:
            return build_sheet(order.sheet, shared=brief, paper=order.paper), []
        return build_starter(brief, paper=order.paper), []


PRINTER = ZoneMortalisPrinter()
