"""The forms of the set-up."""

from typing import Any

from django import forms

from battles.play.game import LETTERS
from battles.services.terms import ROLL
from rosters.forms import WordsField
from rulesdata.hostile_battlefields.pack import pack

SIDES = [(letter, letter) for letter in LETTERS]


def sets() -> list[tuple[str, str]]:
    return [
        (each.slug, f"{each.group}: {each.name}" if each.group else each.name)
        for each in pack().battlefields.values()
    ]


class SetForm(forms.Form):
    battlefield = forms.ChoiceField(choices=lambda: [*sets(), (ROLL, ROLL)])
    seen = forms.CharField(required=False)


class ReactorsForm(forms.Form):
    side = forms.ChoiceField(choices=SIDES)
    die = forms.IntegerField(label="The D3", required=False, min_value=1, max_value=3)


def _inches(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=99)


class UnitForm(forms.Form):
    side = forms.ChoiceField(choices=SIDES)
    unit = forms.CharField(required=False, max_length=120)
    seen = forms.CharField(required=False)
    name = WordsField(max_length=60)
    scale = forms.IntegerField(min_value=1, max_value=99)
    speed = _inches("Speed")
    boosted = _inches("Boosted speed")
    knight = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        speed, boosted = data.get("speed"), data.get("boosted")
        if boosted is not None and (speed is None or boosted < speed):
            raise forms.ValidationError("A Boosted speed needs a Speed, and cannot be below it.")
        return data
