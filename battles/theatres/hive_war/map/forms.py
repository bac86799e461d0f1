"""What the map's pages ask for."""

from typing import Any

from django import forms

from battles.maps.forms import PointsForm
from battles.theatres.hive_war.sight import Shot


class ZonesForm(forms.Form):
    swapped = forms.BooleanField(label="Swap ends", required=False)
    depth = forms.IntegerField(
        label="Agreed depth in inches",
        help_text="Leave it empty for the map's own.",
        required=False,
    )

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, auto_id="zones-%s", **kwargs)


class MeasureForm(PointsForm):
    ends = ("Firer", "Target")

    night = forms.BooleanField(label="Night Fighting", required=False)
    fortified = forms.BooleanField(label="The target's ruin is Fortified", required=False)
    ordnance = forms.BooleanField(label="Ordnance with Blast", required=False)
    vantage = forms.BooleanField(label="Firing down from a Vantage Point", required=False)
    vehicle = forms.BooleanField(label="The target is a Vehicle", required=False)

    def shot(self, *, is_fortified: bool) -> Shot:
        ticks = self.cleaned_data
        fortified = is_fortified or ticks["fortified"]
        return Shot(fortified, ticks["ordnance"], ticks["vantage"], ticks["vehicle"])
