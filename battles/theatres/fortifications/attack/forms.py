"""The Attack page's form. It is sent by GET, so a link holds the whole attack."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.attack.working import PARTS, PARTS_OF, Attack
from rulesdata.fortifications.odds import Penetration
from rulesdata.fortifications.pack import figure, pack
from rulesdata.fortifications.structures import Datafax, Structure

CHOSEN = ("target", "part", "weapon")
CARRIED = ("long_range", "inches", "needs", "penetration")
"""They describe the firer, so they outlast a change of target."""


@dataclass(frozen=True)
class Target:
    name: str
    kind: str
    datafax: Datafax
    parts: tuple[str, ...]
    jammer: bool = False


def target_of(structure: Structure) -> Target:
    absent = {"port"} if not structure.ports else set()
    has_turret = structure.turret in (kinds.SUPPORT_WEAPON, kinds.ANTI_SKIMMER)
    if structure.kind == kinds.TOWER and has_turret:
        absent.add("troops")
    parts = tuple(part for part in PARTS_OF[structure.kind] if part not in absent)
    name = f"{structure.title} (side {structure.side})" if structure.side else structure.title
    return Target(name, structure.kind, structure.datafax, parts, structure.jammer)


ANY = {
    kind: Target(name, kind, Datafax(kind=kind), PARTS_OF[kind])
    for kind, name in kinds.KINDS.items()
}


def _number(label: str, least: int, most: int, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=most, help_text=hint
    )


def _weapons() -> list[tuple[str, list[tuple[str, str]]]]:
    every = pack().weapons.values()
    return [
        ("Any weapon", [(each.slug, each.name) for each in every if not each.rule]),
        ("Special weapons", [(each.slug, each.name) for each in every if each.rule]),
    ]


class AttackForm(forms.Form):
    target = forms.ChoiceField(label="Target")
    part = forms.ChoiceField(label="Aim at")
    weapon = forms.ChoiceField(label="Weapon", choices=_weapons)
    long_range = forms.ChoiceField(
        label="Range",
        choices=[("", "Short"), ("1", "Long")],
        required=False,
        widget=forms.RadioSelect,
    )
    inches = forms.FloatField(
        label="Distance in inches", required=False, min_value=0, max_value=999
    )
    small = forms.BooleanField(
        label=f'It is under {figure("building", "automatic_size")}" square', required=False
    )
    rear = forms.BooleanField(label="From the side or rear", required=False)
    off_centre = forms.BooleanField(label="The marker’s centre hole is outside it", required=False)
    needs = _number("Firer’s usual roll to hit", -5, 12, "Leave out cover and target size.")
    penetration = forms.CharField(
        label="Armour Penetration",
        required=False,
        max_length=40,
        help_text="From the weapon’s profile, such as 8+2D6.",
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )
    armour = _number("Armour Value", 1, 999)
    models = _number("Models inside", 1, 20)
    chart_roll = _number("Your roll, unmodified", 1, 99)
    result = forms.CharField(label="Result in your book", required=False, max_length=200)

    def __init__(self, query: Mapping[str, Any], own: Mapping[str, Target]) -> None:
        targets = {**own, **ANY}
        given = {name: query[name] for name in self.base_fields if name in query}
        given.setdefault("target", next(iter(own), kinds.BUNKER))
        given.setdefault("weapon", "ordinary")
        given.setdefault("long_range", "")
        self.aimed_at = targets.get(given["target"], ANY[kinds.BUNKER])
        if given.get("part") not in self.aimed_at.parts:
            given["part"] = self.aimed_at.parts[0]
        self.signature = " ".join(given[name] for name in CHOSEN)
        if query.get("was", self.signature) != self.signature:
            # An Armour Value or a chart's result belongs to the attack that it was typed for.
            same_spot = query["was"].split()[:2] == self.signature.split()[:2]
            stale = {"chart_roll", "result", *([] if same_spot else ["armour"])}
            stale -= set(query.get("typed", "").split())
            given = {name: value for name, value in given.items() if name not in stale}
        super().__init__(given)
        groups = [("In this battle", own), ("Any structure of a kind", ANY)]
        self.fields["target"].choices = [  # type: ignore[attr-defined]
            (label, [(key, each.name) for key, each in group.items()])
            for label, group in groups
            if group
        ]
        self.fields["part"].choices = [  # type: ignore[attr-defined]
            (part, PARTS[part]) for part in self.aimed_at.parts
        ]
        if self.aimed_at.datafax != Datafax(kind=self.aimed_at.kind):
            self.fields["armour"].help_text = "Leave it empty to use the datafax’s."

    def clean_long_range(self) -> bool:
        return bool(self.cleaned_data["long_range"])

    def clean_penetration(self) -> Penetration | None:
        typed = self.cleaned_data["penetration"]
        try:
            return Penetration.parse(typed) if typed else None
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None

    def attack(self) -> Attack | None:
        """A bad figure counts as not entered, so that the rest still works."""
        if any(name in self.errors for name in CHOSEN):
            return None
        given = {name: value for name, value in self.cleaned_data.items() if name != "target"}
        target = self.aimed_at
        return Attack(kind=target.kind, datafax=target.datafax, jammer=target.jammer, **given)
