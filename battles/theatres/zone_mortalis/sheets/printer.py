"""Zone Mortalis's part of `hivewar print` and of the Print sheets page."""

from typing import Any

from django import forms

from battles.sheets.forms import UNDECIDED, Choices, PrintForm, option
from battles.sheets.printer import Flag, Order, Printer, Unprintable
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.catalogue import build_sheet, build_starter
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.zone_mortalis.army import POINTS_LIMIT
from rulesdata.zone_mortalis.pack import pack

LONGEST_SEED = 40
SEED_RULE = f"A seed has at most {LONGEST_SEED} characters."


def unsaved_brief(mission: str, configuration: str, points: int | None, seed: str = "") -> Brief:
    """With no seed there is no terrain, and the board is left to be sketched on."""
    chosen = pack().missions.get(mission)
    return Brief(
        mission=mission,
        configuration=configuration or (chosen.configuration if chosen else ""),
        points_limit=points,
        pieces=generate(seed) if seed else (),
        conduits=chosen.conduits if chosen else (),
        seed=seed,
    )


def _missions() -> Choices:
    every = pack().missions.values()
    return [*((m.slug, option(m.name, f"Mission {m.number}")) for m in every), UNDECIDED]


def _maps() -> Choices:
    return [("", "The mission’s own"), *((c.slug, c.name) for c in pack().configurations.values())]


class ZoneMortalisForm(PrintForm):
    fields_template = "battles/zone_mortalis/print_fields.html"

    mission = forms.ChoiceField(choices=_missions, required=False, widget=forms.RadioSelect)
    map = forms.ChoiceField(label="Deployment map", choices=_maps, required=False)
    seed = forms.CharField(
        label="Board’s seed",
        required=False,
        max_length=LONGEST_SEED,
        error_messages={"max_length": SEED_RULE},
        help_text="Any word gives its own walls and doors. Leave it empty to sketch yours.",
    )

    @classmethod
    def usual(cls) -> dict[str, Any]:
        return {"mission": next(iter(pack().missions)), "points": POINTS_LIMIT, "seed": "bulkhead"}

    def sheet(self, paper: Paper) -> Sheet:
        given = self.cleaned_data
        brief = unsaved_brief(given["mission"], given["map"], given["points"], given["seed"])
        return build_starter(brief, paper=paper)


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
