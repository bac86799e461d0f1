"""The forms of the Markers page."""

import re
from typing import Any

from django import forms

from battles.theatres.hive_war.markers.kinds import Siting
from rosters.forms import WordsField
from rulesdata.phrases import counted

MOST_RUINS = 99
MOST_LEVELS = 20


class PickForm(forms.Form):
    pick = forms.CharField(widget=forms.HiddenInput)
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0)


class TargetForm(PickForm):
    ruins = forms.CharField(label="Ruin number", required=False, max_length=40)
    note = WordsField(label="Where it is", max_length=200)

    def __init__(self, data: Any, *, siting: Siting) -> None:
        target = siting.target
        initial = {
            "pick": target.pick,
            "seen": target.version,
            "ruins": ", ".join(map(str, target.ruins)),
            "note": target.note,
        }
        super().__init__(data, initial=initial, auto_id=f"aim-{target.pick}-%s")
        self.siting = siting
        if siting.placement.die:
            self.fields["note"].label = "Where they are"
        if not siting.names_ruins:
            del self.fields["ruins"]
        elif siting.placement.die:
            self.fields["ruins"].label = "Ruin numbers, such as 2, 5"
        else:
            self.fields["ruins"].widget.attrs["inputmode"] = "numeric"

    def clean_ruins(self) -> list[int]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["ruins"])
        if not all(word.isdecimal() and 1 <= int(word) <= MOST_RUINS for word in words):
            raise forms.ValidationError(f"Give ruins by number, from 1 to {MOST_RUINS}.")
        ruins, most = sorted({int(word) for word in words}), self.siting.placement.die or 1
        if len(ruins) > most:
            raise forms.ValidationError(
                f"{self.siting.name} takes at most {counted(most, 'ruin')}."
            )
        return ruins


class SlotForm(PickForm):
    index = forms.IntegerField(widget=forms.HiddenInput, min_value=1)


class MarkerForm(SlotForm):
    x = forms.FloatField(label="Inches from left", min_value=0)
    y = forms.FloatField(label="Inches from top", min_value=0)
    facing = forms.IntegerField(label="Facing, degrees", required=False, min_value=0, max_value=360)
    level = forms.IntegerField(required=False, min_value=0, max_value=MOST_LEVELS)

    def __init__(self, data: Any, *, siting: Siting, index: int) -> None:
        initial: dict[str, Any] = {"pick": siting.pick.id, "index": index, "seen": 0}
        if marker := siting.marker(index):
            initial |= {
                name: f"{getattr(marker, name):g}" for name in ("x", "y", "facing", "level")
            }
            initial["seen"] = marker.version
        super().__init__(data, initial=initial, auto_id=f"place-{siting.pick.id}-{index}-%s")
        self.fields["level"].widget.attrs["placeholder"] = "Automatic"
        self.fields["facing"].widget.attrs["placeholder"] = "0 is the top edge"
        if not siting.placement.arc:
            del self.fields["facing"]
        if siting.placement.level == "ground":
            del self.fields["level"]


class RollForm(forms.Form):
    pick = forms.CharField()
    die = forms.IntegerField(required=False)
    corrects = forms.BooleanField(required=False)
