"""The forms of a Hive War battle's set-up."""

from typing import Any

from django import forms
from django.utils.html import format_html

from battles.forms import option
from battles.services.terms import ROLL, Terms
from battles.terms_forms import LATER, TableTermsForm
from battles.theatres.hive_war.deployment import TABLE_SIDES
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Density, Mission
from rulesdata.phrases import counted
from rulesdata.text import plain


def _mission_option(mission: Mission) -> str:
    # The class shows the question about roles once such a mission is ticked.
    return format_html(
        '<span class="{}">{}</span>',
        "has-roles" if mission.has_roles else "no-roles",
        option(f"{mission.number}. {mission.name}", plain(mission.summary)),
    )


def _density_option(density: Density) -> str:
    ruins = (
        f"{density.ruins_min}–{density.ruins_max}" if density.ruins_max else f"{density.ruins_min}+"
    )
    return option(
        density.name,
        f"{ruins} ruins, +{density.asset_bonus} Asset Points, "
        f"{counted(density.stratagems, 'stratagem')}. "
        f"On a D6: {density.rolls[0]}–{density.rolls[-1]}.",
    )


def _missions() -> list[tuple[str, str]]:
    rolled = option("Roll for it", "A D6 among the standard missions (a ruling).")
    return [
        *((slug, _mission_option(mission)) for slug, mission in pack().missions.items()),
        (ROLL, format_html('<span class="has-roles">{}</span>', rolled)),
        (LATER, option("Decide later", "Sheets leave a line to write it in.")),
    ]


def _densities() -> list[tuple[str, str]]:
    return [
        *((slug, _density_option(density)) for slug, density in pack().densities.items()),
        (ROLL, option("Roll for it")),
        (LATER, option("Decide later")),
    ]


class TermsForm(TableTermsForm):
    SIDES = TABLE_SIDES
    UNDECIDED = ("mission", "density", "attacker")

    mission = forms.ChoiceField(choices=_missions, widget=forms.RadioSelect)
    attacker = forms.ChoiceField(label="Roles", widget=forms.RadioSelect)
    density = forms.ChoiceField(choices=_densities, widget=forms.RadioSelect)

    def __init__(self, data: Any, *, terms: Terms, names: tuple[str, str]) -> None:
        super().__init__(data, terms=terms, names=names)
        self.fields["attacker"].choices = [  # type: ignore[attr-defined]
            ("A", option(f"Attacker: {names[0]}")),
            ("B", option(f"Attacker: {names[1]}")),
            (ROLL, option("Roll off", "The winner chooses.")),
            (LATER, option("Decide later")),
        ]
