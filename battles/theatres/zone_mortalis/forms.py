"""The forms of a Zone Mortalis battle's set-up."""

from collections.abc import Iterable
from typing import Any

from django import forms

from battles.forms import option
from battles.play.game import LETTERS
from battles.services.terms import ROLL, Terms
from battles.terms_forms import LATER, BaseSwitchesForm, BaseTermsForm, either
from battles.theatres.zone_mortalis.services import ROLLED
from rulesdata.text import plain
from rulesdata.zone_mortalis.army import POINTS_LIMIT
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.schema import Configuration, Mission
from rulesdata.zone_mortalis.switches import Switches
from rulesdata.zone_mortalis.tables import faces


def _options(records: Iterable[Mission | Configuration]) -> list[tuple[str, str]]:
    return [
        (each.slug, option(each.name, f"{plain(each.summary)} On a D6: {faces(each)}."))
        for each in records
    ]


def _missions() -> list[tuple[str, str]]:
    return [
        *_options(pack().missions.values()),
        (ROLL, option("Roll for it", "The app throws the D6, and logs it.")),
        (LATER, option("Decide later", "Or roll at the table, and type the die in.")),
    ]


def _maps() -> list[tuple[str, str]]:
    return [
        (LATER, option("The mission's own", "You can still roll for another later.")),
        *_options(pack().configurations.values()),
        (ROLL, option("Roll for it", "Markers and special rules stay with the mission.")),
    ]


class TermsForm(BaseTermsForm):
    UNDECIDED = ROLLED

    mission = forms.ChoiceField(choices=_missions, widget=forms.RadioSelect)
    configuration = forms.ChoiceField(label="Map", choices=_maps, widget=forms.RadioSelect)
    top_side = forms.ChoiceField(label="Deployment zones", widget=forms.RadioSelect)

    def __init__(self, data: Any, *, terms: Terms, names: tuple[str, str]) -> None:
        super().__init__(data, terms=terms, names=names)
        self.fields["points_limit"].help_text = f"The rules say {POINTS_LIMIT:,}."
        self.fields["top_side"].choices = [  # type: ignore[attr-defined]
            (LATER, option("Decide later", "The rules roll once the terrain is down.")),
            (ROLL, option("Roll off now", "The higher die takes the top zone.")),
            ("A", option(f"Top zone: {names[0]}")),
            ("B", option(f"Top zone: {names[1]}")),
        ]

    def clean_points_limit(self) -> int:
        return self.cleaned_data["points_limit"] or POINTS_LIMIT


class SwitchesForm(BaseSwitchesForm):
    model = Switches

    influx_die = either(
        "The die that places Signal Influx's markers",
        d5="A D5, as printed: any intersection, the edges too (usual)",
        d3="A D3: only the inner intersections",
    )
    terminal_scoring = either(
        "Who scores a terminal in Terminal Control",
        controller="Whoever controls it (usual)",
        owner="Only a controller who also owns it",
    )


def _die(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=6)


class SettleForm(forms.Form):
    """One term that dice can settle: a choice, the table's dice, or neither for the app's."""

    term = forms.ChoiceField(choices=[(term, term) for term in ROLLED])
    choice = forms.CharField(required=False)
    die = _die("The D6")
    other_die = _die("Side B's D6")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        term = data["term"]
        offered = (pack().missions, pack().configurations, LETTERS)[ROLLED.index(term)]
        if data["choice"] and data["choice"] not in offered:
            raise forms.ValidationError("Choose one of those on offer, or roll.")
        dice = [data["die"], data["other_die"]] if term == "top_side" else [data["die"]]
        if "typed" in self.data and None in dice:
            raise forms.ValidationError("Type what each die showed, from 1 to 6.")
        typed = dice if "typed" in self.data else []
        return {"term": term, "choice": data["choice"], "typed": typed}


class ChargesForm(forms.Form):
    unit = forms.CharField(max_length=100)
    carried = forms.IntegerField(label="Breacher Charges", min_value=0, max_value=999)
