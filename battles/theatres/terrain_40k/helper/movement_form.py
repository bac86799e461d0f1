"""A model, and the terrain feature in its way."""

from django import forms
from django.http import QueryDict

from battles.play.game import LETTERS
from battles.theatres.terrain_40k.helper.fields import HelperForm, Units, choice, number, tick
from rulesdata.terrain_40k.keywords import CATEGORIES, DENSE, KEYWORDS


class MovementForm(HelperForm):
    keywords = forms.MultipleChoiceField(
        label="The model’s keywords",
        choices=[(each, each) for each in KEYWORDS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    category = choice("Category", *((each, each.title()) for each in reversed(CATEGORIES)))
    height = number("Height", help_text="Inches, of the section.")
    across = number("Distance across", 0, help_text="Inches, horizontally.")
    move = number("Move left", help_text="Inches; optional.")
    unstable = tick("On top it would wobble, or its base would overhang")

    def __init__(self, data: QueryDict, units: Units) -> None:
        super().__init__(data)
        self.units = {
            f"{letter}:{unit.key}": unit
            for letter in LETTERS
            for unit in units[letter]
            if unit.keywords
        }
        if self.units:
            known = (
                (key, f"{key[0]}: {unit.name} ({', '.join(sorted(unit.keywords))})")
                for key, unit in self.units.items()
            )
            self.fields["unit"] = choice("Unit", ("", "Any model"), *known)
            self.fields["unit"].help_text = "Keywords ticked below add to its own."

    @property
    def model(self) -> frozenset[str]:
        unit = self.units.get(self.cleaned_data.get("unit", ""))
        return frozenset(self.cleaned_data["keywords"]).union(unit.keywords if unit else ())

    @property
    def feature(self) -> str:
        return self.cleaned_data["category"] or DENSE
