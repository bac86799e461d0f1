"""What the defence planner asks for."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms

from battles.maps.forms import Figure
from rosters.forms import NotesField, WordsField
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.checks import may_join
from rulesdata.fortifications.pack import figure, pack
from rulesdata.fortifications.structures import Concealed, Datafax, Location, Structure

MOST_ROWS = 20
SCORE = r"\d{1,2}(?:\+|\s?[-–]\s?\d{1,2})?"
LOCATION = re.compile(rf"(?:({SCORE}):? )?(\D.{{0,39}}?):? (\d{{1,2}})(?: ?/ ?(\d{{1,2}}))?")
RESULT = re.compile(rf"({SCORE}):? (.{{1,300}})")
WITH_DOORS = (kinds.BUILDING, kinds.BUNKER, kinds.TOWER, kinds.WALL, kinds.STRONGHOLD)
WITH_ROOFS = (kinds.BUNKER, kinds.TOWER, kinds.WALL, kinds.STRONGHOLD)


def _count(label: str, most: int, hint: str = "", least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=hint
    )


def _lines(label: str, hint: str) -> NotesField:
    widget = forms.Textarea(attrs={"rows": 3, "dir": "auto"})
    return NotesField(label=label, help_text=hint, required=False, max_length=3000, widget=widget)


def _rows(text: str, pattern: re.Pattern[str], shape: str) -> list[re.Match[str]]:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_ROWS:
        raise forms.ValidationError(f"Enter at most {MOST_ROWS} lines.")
    rows = []
    for line in lines:
        if (row := pattern.fullmatch(line)) is None:
            raise forms.ValidationError(f"“{line[:40]}” cannot be read. Each line takes {shape}.")
        rows.append(row)
    return rows


def _score(typed: str | None) -> str:
    return (typed or "").replace(" ", "").replace("–", "-")


class PartForm(forms.Form):
    """Its short fields stand in a grid, and the others beneath."""

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def short(self) -> list[forms.BoundField]:
        return [each for each in self if each.widget_type == "number"]

    def first(self) -> list[forms.BoundField]:
        return [each for each in self if each.name == "name"]

    def rest(self) -> list[forms.BoundField]:
        return [each for each in self if each.widget_type != "number" and each.name != "name"]


class DatafaxForm(PartForm):
    name = WordsField(label="Name", max_length=50)
    points = _count("Points", 9999)
    capacity = _count("Capacity", 999)
    armour = _count("Armour Value", 99, least=1)
    door_armour = _count("Door armour", 99, least=1)
    doors = _count("Outer doors", 12)
    trapdoors = _count("Trapdoors", 12)
    slits = _count("Vision Slits", 60)
    width = Figure(label="Width, inches", min_value=0.5, max_value=36)
    depth = Figure(label="Depth, inches", min_value=0.5, max_value=36)
    roof_takes_weapon = forms.BooleanField(
        label="Its roof may carry a Support Weapon", required=False
    )
    locations = _lines(
        "Hit locations",
        "One to a line: the roll, the name, then front and side/rear armour. "
        "In the form “1-2 Name 10/9”.",
    )
    damage_chart = _lines(
        "Damage chart", "One result a line, after its roll. In the form “1-2 What happens”."
    )
    notes = _lines("Access, fire arcs and deployment", "")

    def __init__(self, data: Any, *, datafax: Datafax) -> None:
        locations = (f"{e.roll} {e.name} {e.front}/{e.rear}".strip() for e in datafax.locations)
        initial = asdict(datafax) | {
            "locations": "\n".join(locations),
            "damage_chart": "\n".join(" ".join(row) for row in datafax.damage_chart),
        }
        super().__init__(data, initial=initial, prefix="datafax")
        self.kind = datafax.kind
        if self.kind not in WITH_DOORS:
            self.drop("doors", "door_armour")
        if self.kind not in WITH_ROOFS:
            self.drop("trapdoors", "slits", "roof_takes_weapon")
        if self.kind == kinds.CONCEALED:
            self.fields["points"].label = "Points each"

    def clean_locations(self) -> tuple[Location, ...]:
        rows = _rows(self.cleaned_data["locations"], LOCATION, "a roll, a name and its armour")
        return tuple(Location(r[2], int(r[3]), int(r[4] or r[3]), _score(r[1])) for r in rows)

    def clean_damage_chart(self) -> tuple[tuple[str, str], ...]:
        rows = _rows(self.cleaned_data["damage_chart"], RESULT, "a roll and then its result")
        return tuple((_score(row[1]), row[2]) for row in rows)

    def datafax(self) -> Datafax:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return Datafax(kind=self.kind, **given)


def _on_roster() -> forms.BooleanField:
    return forms.BooleanField(
        label="My roster already pays for this",
        required=False,
        help_text="Its points are then not counted a second time.",
    )


class FittingsForm(PartForm):
    ports = _count("Firing Ports", 60, "Each replaces a Vision Slit.")
    extra_points = _count("Extra points", 9999, "Weapons or relay, from your army list.")
    turret = forms.ChoiceField(
        label="Turret", choices=[("", "None"), *kinds.TURRETS.items()], required=False
    )
    weapon = WordsField(label="Support Weapon in the turret", max_length=50)
    mount = forms.ChoiceField(label="Anti-skimmer weapon in the turret", required=False)
    roof_weapon = WordsField(label="Support Weapon on the roof", max_length=50)
    roof_troops = forms.BooleanField(label="Troops stand on the tower's roof", required=False)
    jammer = forms.BooleanField(required=False)
    joins = forms.MultipleChoiceField(
        label="Joined to", required=False, widget=forms.CheckboxSelectMultiple
    )
    on_roster = _on_roster()

    def __init__(self, data: Any, *, structure: Structure, others: Sequence[Structure]) -> None:
        super().__init__(data, initial=asdict(structure))
        fields: dict[str, Any] = self.fields
        mounts = [(slug, mount.name) for slug, mount in pack().mounts.items()]
        fields["mount"].choices = [("", "None"), *mounts]
        fields["jammer"].label = f"Teleport jammer, {figure('teleport-jammer', 'points')} points"
        fields["joins"].choices = [
            (each.id, each.title)
            for each in others
            if each.id in structure.joins or may_join(structure.kind, each.kind)
        ]
        if not fields["joins"].choices:
            self.drop("joins")
        if structure.kind != kinds.STRONGHOLD:
            self.drop("mount", "jammer")
            fields["turret"].choices = [
                choice for choice in fields["turret"].choices if choice[0] != kinds.ANTI_SKIMMER
            ]
        if structure.kind not in (kinds.TOWER, kinds.STRONGHOLD):
            self.drop("turret", "weapon", "roof_troops")
        if structure.kind not in WITH_ROOFS:
            self.drop("ports", "roof_weapon", "extra_points")
        if structure.kind == kinds.WALL:
            self.drop("ports")

    def clean(self) -> None:
        for name, turret in (("weapon", kinds.SUPPORT_WEAPON), ("mount", kinds.ANTI_SKIMMER)):
            if self.cleaned_data.get(name) and self.cleaned_data.get("turret") != turret:
                self.add_error(name, f"Choose “{kinds.TURRETS[turret]}”, or leave this empty.")

    def fittings(self) -> dict[str, Any]:
        given = {name: 0 if value is None else value for name, value in self.cleaned_data.items()}
        return given | {"joins": tuple(dict.fromkeys(self.cleaned_data.get("joins", ())))}


class ConcealedForm(PartForm):
    bunkers = forms.IntegerField(label="Bunkers", min_value=1, max_value=12)
    models = _count("Models inside", 99)
    occupants = WordsField(label="The squad inside", max_length=80)
    on_roster = _on_roster()

    def __init__(self, data: Any, *, concealed: Concealed) -> None:
        super().__init__(data, initial=asdict(concealed))
        self.marker = concealed.marker

    def concealed(self, datafax: Datafax) -> Concealed:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return Concealed(self.marker, datafax=datafax, **given)
