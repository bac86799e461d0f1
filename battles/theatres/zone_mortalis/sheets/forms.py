"""Zone Mortalis's choices on the Print sheets page."""

from typing import Any

from django import forms

from battles.sheets.forms import UNDECIDED, Choices, PrintForm, option
from battles.theatres.zone_mortalis.sheets.catalogue import build_starter
from battles.theatres.zone_mortalis.sheets.unsaved import unsaved_brief
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.zone_mortalis.army import POINTS_LIMIT
from rulesdata.zone_mortalis.pack import pack

LONGEST_SEED = 40
SEED_RULE = f"A seed has at most {LONGEST_SEED} characters."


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
