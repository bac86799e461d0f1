"""The rulings that a battle can change, as a form in players' words."""

from typing import Any

from django import forms

from rulesdata.hive_war.switches import Switches


def _number(name: str, label: str, help_text: str) -> forms.IntegerField:
    """A field with the bounds that `Switches` sets, where empty means the default."""
    bounds = Switches.model_fields[name].metadata
    return forms.IntegerField(
        label=label,
        help_text=help_text,
        required=False,
        min_value=next(each.ge for each in bounds if hasattr(each, "ge")),
        max_value=next(each.le for each in bounds if hasattr(each, "le")),
    )


def _tick(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _either(label: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[(value.replace("_", "-"), words) for value, words in choices.items()],
        widget=forms.RadioSelect,
        required=False,
    )


class SwitchesForm(forms.Form):
    """Give it `initial=switches.model_dump()`, and read `switches()` once it is valid."""

    base_asset_points = _number(
        "base_asset_points",
        "Base Asset Points",
        "Leave empty for the community's figure for the points limit. The density adds its bonus.",
    )
    role_assets = _either(
        "Attacker and Defender assets in a mission without roles",
        nobody="Nobody can take them (usual)",
        anybody="Both sides can take them",
    )
    later_assets = _tick(
        "Offer the later assets",
        "They came after Hive War, which does not list them. Usually off.",
    )
    repeat_assets = _tick(
        "The same asset can be taken more than once", "Each copy is paid for. Usually on."
    )
    repeat_stratagems = _tick(
        "The same stratagem can be taken more than once",
        "Each copy uses a pick and counts towards its category. Usually off.",
    )
    inferno_category = _either(
        "Stratagem categories at Inferno",
        one_double="One category can be taken twice (usual)",
        unlimited="No category limit",
    )
    effect_wording = _either(
        "Where an appendix and the full rule disagree on an effect",
        body="Follow the full rule (usual)",
        appendix="Follow the appendix",
    )
    collapsed_ruins_score = _tick(
        "A collapsed ruin still scores",
        "Its footprint stays in every count and can be held. Usually off.",
    )
    sudden_death_bonus = _number(
        "sudden_death_bonus",
        "Sudden Death bonus",
        "Victory Points for the survivor when one side is wiped out. Hive War prints none.",
    )

    def switches(self) -> Switches:
        given: dict[str, Any] = self.cleaned_data
        return Switches(**{key: value for key, value in given.items() if value not in (None, "")})
