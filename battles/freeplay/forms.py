"""The form for the terms of a battle with no mission."""

import re
from typing import Any

from django import forms

from battles.freeplay.brief import MOST_VP, NoSwitches, Objective
from battles.services.terms import Terms
from battles.terms_forms import BaseSwitchesForm, TableTermsForm

MOST_OBJECTIVES, LONGEST_NAME, LONGEST_GAME = 12, 60, 20
TABLE_SIDES = range(24, 145)
# Only after a comma or colon, or before "VP", so that "Hill 203" stays a name.
WORTH = re.compile(r"(.+?)(?: ?[,:] ?(\d{1,9})(?: ?VPs?)?| \(?(\d{1,9}) ?VPs?\)?)", re.IGNORECASE)


class ObjectivesField(forms.CharField):
    """A line for each, such as "Hold the bridge, 3"."""

    def __init__(self) -> None:
        hint = "Hold the bridge, 3\nDestroy the enemy commander, 5\nUnits destroyed"
        super().__init__(
            required=False,
            max_length=2000,
            widget=forms.Textarea({"rows": 4, "placeholder": hint}),
            help_text="One to a line. After a comma, put the VP that it is usually worth, if any.",
        )

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return "\n".join(f"{o.name}, {o.vp}" if o.vp else o.name for o in value)
        return value

    def clean(self, value: Any) -> tuple[Objective, ...]:
        text = super().clean(self.prepare_value(value))
        lines = (" ".join(re.sub(r"[\x00-\x1f]", " ", line).split()) for line in text.splitlines())
        objectives = tuple(_objective(line) for line in lines if line)
        if len(objectives) > MOST_OBJECTIVES:
            raise forms.ValidationError(f"Name at most {MOST_OBJECTIVES} objectives.")
        if len({each.name.casefold() for each in objectives}) < len(objectives):
            raise forms.ValidationError("Give each objective a name of its own.")
        return objectives


def _objective(line: str) -> Objective:
    worth = WORTH.fullmatch(line)
    name, vp = (worth[1], int(worth[2] or worth[3])) if worth else (line, None)
    if len(name) > LONGEST_NAME:
        raise forms.ValidationError(f"Shorten “{name[:20]}…” to {LONGEST_NAME} characters.")
    if vp is not None and not 1 <= vp <= MOST_VP:
        raise forms.ValidationError(f"“{name}” can be worth from 1 to {MOST_VP} VP.")
    return Objective(name, vp)


def turns_field(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(required=required, min_value=1, max_value=LONGEST_GAME)


class FreeTermsForm(TableTermsForm):
    SIDES = TABLE_SIDES

    turns = turns_field()
    objectives = ObjectivesField()

    def __init__(self, data: Any, *, terms: Terms, names: tuple[str, str]) -> None:
        super().__init__(data, terms=terms, names=names)
        self.fields["turns"].help_text = "In play you can add a turn, or end early."


class NoSwitchesForm(BaseSwitchesForm):
    model = NoSwitches
