"""What the sight and movement forms share. They are sent by GET, and write nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from battles.theatres.terrain_40k.units import UnitState

Units = Mapping[str, Sequence[UnitState]]


def number(label: str, usual: float | None = None, most: int = 200, **more: Any) -> forms.Field:
    """Left empty, it is the usual value."""
    widget = forms.NumberInput({"placeholder": "" if usual is None else f"{usual:g}"})
    return forms.FloatField(
        label=label, required=False, min_value=0, max_value=most, widget=widget, **more
    )


def tick(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def choice(label: str, *choices: tuple[str, Any]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required=False)


class HelperForm(forms.Form):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data, label_suffix="")

    def figure(self, name: str, usual: float = 0) -> float:
        value: float | None = self.cleaned_data[name]
        return usual if value is None else value
