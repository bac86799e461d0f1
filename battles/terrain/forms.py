from typing import Any

from django import forms

from battles.terrain.catalogue import has_levels, kind_choices, kinds
from rosters.forms import WordsField

THINNEST, LONGEST = 0.25, 72
MOST_LEVELS = 12
MOST_ALIKE = 40


class Inches(forms.FloatField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, min_value=THINNEST, max_value=LONGEST)

    def prepare_value(self, value: Any) -> Any:
        return f"{value:g}" if isinstance(value, float) else value

    def clean(self, value: Any) -> float:
        return round(float(super().clean(value)), 2)


class TerrainForm(forms.Form):
    name = WordsField(label="Name", max_length=60)
    kind = forms.ChoiceField(label="Kind", choices=kind_choices)
    width = Inches("Width (in)")
    depth = Inches("Depth (in)")
    levels = forms.IntegerField(
        label="Upper levels", min_value=0, max_value=MOST_LEVELS, required=False, initial=1
    )
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_ALIKE, initial=1)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["name"] = data["name"] or kinds()[data["kind"]]
            data["levels"] = (data["levels"] or 0) if has_levels(data["kind"]) else 0
        return data


class NameForm(forms.Form):
    name = WordsField(label="Name", max_length=80, required=True)
