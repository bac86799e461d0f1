"""Two ways to ask who sees whom: by models placed on the map, or by plain questions."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from battles.play.game import LETTERS
from battles.table.geometry import Point, Size
from battles.theatres.terrain_40k.helper.fields import HelperForm, Units, choice, number, tick
from battles.theatres.terrain_40k.survey import Look, Squad
from battles.theatres.terrain_40k.units import UnitState
from rulesdata.terrain_40k.keywords import CHOICES, KEYWORDS
from rulesdata.terrain_40k.sight import DETECTION, SOLID_HEIGHT, Line, Model

MOST_MODELS = 20
USUAL_BASE_MM = 32
PLACE = re.compile(r"(\d{1,3}(?:\.\d+)?),(\d{1,3}(?:\.\d+)?)")


class LookForm(HelperForm):
    """What both ways of asking about sight share: the two units, and the view between them."""

    through = choice(
        "From behind the models, the view is",
        ("", "Not checked: taken as open"),
        ("open", "Open"),
        ("gap", "Only through a window or other enclosed gap"),
        ("wall", "Wholly blocked"),
    )
    gap = number("Gap’s height", help_text="Inches from the ground.")
    solid = number("Solid up to", SOLID_HEIGHT, help_text="A mission may change it.")

    def __init__(self, data: QueryDict, units: Units) -> None:
        super().__init__(data)
        self.units = units
        for letter in LETTERS:
            known = [(each.key, each.name) for each in units[letter]]
            own = self.unit_fields(letter)
            if known:
                own["unit"] = choice("Unit", ("", "Any unit"), *known)
            unit = self.unit(letter)
            listed = ", ".join(sorted(unit.keywords)) if unit else ""
            usual = listed or KEYWORDS[0] + " (assumed)" * bool(unit)
            others = [(each, each) for each in CHOICES]
            own["keyword"] = choice("Keyword", ("", usual), ("Or choose", others))
            tracked = f"{'Yes' if unit.shot else 'No'} (tracker)" if unit else "Not tracked"
            own["shot"] = choice(
                "Shot this turn or last", ("", tracked), ("yes", "Yes"), ("no", "No")
            )
            self.fields |= {f"{letter}_{name}": field for name, field in own.items()}

    def unit_fields(self, letter: str) -> dict[str, forms.Field]:
        raise NotImplementedError

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("through") == "gap" and given.get("gap", 0) is None:
            self.add_error("gap", "Measure how far the gap is from the ground.")

    def unit(self, letter: str) -> UnitState | None:
        key = self.data.get(f"{letter}_unit")
        return next((each for each in self.units[letter] if each.key == key), None)

    def name(self, letter: str) -> str:
        unit = self.unit(letter)
        return unit.name if unit else f"Unit {letter}"

    def keywords(self, letter: str) -> frozenset[str]:
        unit, chosen = self.unit(letter), self.cleaned_data[f"{letter}_keyword"]
        if unit and unit.keywords and not chosen:
            return unit.keywords
        return frozenset({chosen or KEYWORDS[0]})

    def shot(self, letter: str) -> bool:
        unit, chosen = self.unit(letter), self.cleaned_data[f"{letter}_shot"]
        return chosen == "yes" if chosen else bool(unit and unit.shot)

    @property
    def look(self) -> Look:
        through = self.cleaned_data["through"]
        gap = self.figure("gap") if through == "gap" else None
        return Look(through == "wall", gap, self.figure("solid", SOLID_HEIGHT))

    @property
    def sides(self) -> list[dict[str, Any]]:
        """Each unit's fields by their short names, for the template."""
        return [
            {"letter": letter, "name": self.name(letter)}
            | {name[2:]: self[name] for name in self.fields if name.startswith(f"{letter}_")}
            for letter in LETTERS
        ]


class PlacesField(forms.CharField):
    def __init__(self, table: Size) -> None:
        hint = "Inches from the left and top, such as 12,20; 13.5,20"
        super().__init__(label="Models’ centres", required=False, max_length=400, help_text=hint)
        self.table = table

    def clean(self, value: Any) -> tuple[Point, ...]:
        words = re.sub(r"\s*,\s*", ",", super().clean(value)).replace(";", " ").split()
        if len(words) > MOST_MODELS:
            raise forms.ValidationError(f"Place at most {MOST_MODELS} models of a unit.")
        places = []
        for word in words:
            if not (match := PLACE.fullmatch(word)):
                raise forms.ValidationError(f"“{word}” is not a place. Write one as 12,20.")
            x, y = float(match[1]), float(match[2])
            if x > self.table[0] or y > self.table[1]:
                raise forms.ValidationError(f"{word} is off the table.")
            places.append((x, y))
        return tuple(places)


class MapForm(LookForm):
    placing = choice("A tap places", *((letter, letter) for letter in LETTERS))

    def __init__(self, data: QueryDict, units: Units, table: Size) -> None:
        self.table = table
        super().__init__(data, units)

    def unit_fields(self, letter: str) -> dict[str, forms.Field]:
        models = [(n, n) for n in range(1, MOST_MODELS + 1)]
        return {
            "at": PlacesField(self.table),
            "detection": number("Detection range", DETECTION),
            "base": number("Base, mm", USUAL_BASE_MM, 300),
            "up": number("Inches up", 0),
            "screened": forms.TypedMultipleChoiceField(choices=models, coerce=int, required=False),
        }

    def places(self, letter: str) -> tuple[Point, ...]:
        places: tuple[Point, ...] = self.cleaned_data.get(f"{letter}_at", ())
        return places

    def squad(self, letter: str) -> Squad:
        return Squad(
            self.places(letter),
            self.keywords(letter),
            self.shot(letter),
            self.figure(f"{letter}_detection", DETECTION),
            self.figure(f"{letter}_base", USUAL_BASE_MM),
            self.figure(f"{letter}_up"),
            frozenset(self.cleaned_data[f"{letter}_screened"]),
        )

    @property
    def sides(self) -> list[dict[str, Any]]:
        sides = super().sides
        for side in sides:
            ticked = self.cleaned_data.get(f"{side['letter']}_screened", ())
            count = len(self.places(side["letter"]))
            side["models"] = [(n, n in ticked) for n in range(1, count + 1)]
        return sides


class QuestionsForm(LookForm):
    obscured = tick("Every line between them crosses a Light or Dense area that neither is in")

    def unit_fields(self, letter: str) -> dict[str, forms.Field]:
        return {
            "area": tick("Every model is within a terrain area"),
            "dense": tick("Every model is in an area with a Dense feature"),
            "near": tick(f'An enemy model is within its detection range (usually {DETECTION}")'),
            "screened": tick("Terrain keeps every unsheltered model from being fully visible"),
        }

    def model(self, letter: str) -> Model:
        dense = self.cleaned_data[f"{letter}_dense"]
        in_area = dense or self.cleaned_data[f"{letter}_area"]
        return Model(self.keywords(letter), in_area, dense, self.shot(letter))

    def line_to(self, letter: str) -> Line:
        given, look = self.cleaned_data, self.look
        near, screened = given[f"{letter}_near"], given[f"{letter}_screened"]
        return Line(given["obscured"], look.walled, look.gap, look.solid_height, near, screened)
