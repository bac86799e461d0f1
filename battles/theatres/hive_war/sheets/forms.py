"""Hive War's choices on the Print sheets page."""

from typing import Any

from django import forms

from battles.sheets.forms import UNDECIDED, Choices, PrintForm, option, or_undecided
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.sheets import unsaved
from battles.theatres.hive_war.sheets.catalogue import build_starter
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.hive_war.edits import MAX_PICKS
from rulesdata.hive_war.limits import ROLES
from rulesdata.hive_war.loadout import Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset
from rulesdata.phrases import counted

TABLES = {"72x48": (72, 48), "48x48": (48, 48)}
FOLDED = ("asset", "stratagem", "role", "weapon", "table")


def _missions() -> Choices:
    known = [
        (m.slug, option(m.name, f"{'Special mission' if m.special else 'Mission'} {m.number}"))
        for m in pack().missions.values()
    ]
    return [*known, UNDECIDED]


def _densities() -> Choices:
    return [(d.slug, option(d.name, f"{d.ruins} ruins")) for d in pack().densities.values()]


def _asset_detail(asset: Asset) -> str:
    return " · ".join([counted(asset.cost, "point"), *(trait.title() for trait in asset.traits)])


def _assets() -> Choices:
    offered = (asset for asset in pack().assets.values() if asset.group != "later")
    return [(asset.slug, option(asset.name, _asset_detail(asset))) for asset in offered]


def _stratagems() -> Choices:
    return [
        (each.slug, option(each.name, pack().categories[each.category].name))
        for each in pack().stratagems.values()
    ]


class HiveWarForm(PrintForm):
    fields_template = "battles/hive_war/print_fields.html"

    mission = forms.ChoiceField(choices=_missions, required=False, widget=forms.RadioSelect)
    density = forms.ChoiceField(choices=_densities, required=False, widget=forms.RadioSelect)
    table = forms.ChoiceField(
        choices=[(key, f'{width}" × {depth}"') for key, (width, depth) in TABLES.items()],
        required=False,
    )
    role = forms.ChoiceField(
        label="Your role",
        choices=or_undecided((role, role.title()) for role in ROLES),
        required=False,
        help_text="Only some missions have roles.",
    )
    weapon = forms.ChoiceField(
        label="Turret's weapon",
        choices=lambda: or_undecided((w.slug, w.name) for w in unsaved.weapon_options().values()),
        required=False,
    )
    asset = forms.MultipleChoiceField(
        label="Your assets", choices=_assets, required=False, widget=forms.CheckboxSelectMultiple
    )
    stratagem = forms.MultipleChoiceField(
        label="Your stratagems",
        choices=_stratagems,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="They are printed openly: keep the sheets to yourself until both sides reveal.",
    )

    @classmethod
    def usual(cls) -> dict[str, Any]:
        densities = list(pack().densities)
        return {
            "mission": next(iter(pack().missions)),
            "density": densities[len(densities) // 2],
            "points": unsaved.USUAL_POINTS,
        }

    def clean(self) -> dict[str, Any]:
        if len(self._picks()) > MAX_PICKS:
            raise forms.ValidationError(f"A sheet holds at most {MAX_PICKS} picks. Untick some.")
        return self.cleaned_data

    def _picks(self) -> list[str]:
        return [*self.cleaned_data.get("asset", ()), *self.cleaned_data.get("stratagem", ())]

    def is_unfolded(self) -> bool:
        """Whether the folded part has something to show."""
        return self.is_bound and any(self[name].value() for name in FOLDED)

    def brief(self) -> Brief:
        given = self.cleaned_data
        terms = Terms(
            given["mission"] or None,
            given["density"] or None,
            given["role"] or None,
            given["points"],
        )
        table = TABLES.get(given["table"], Brief().table)
        return unsaved.unsaved_brief(terms, self._picks(), weapon=given["weapon"], table=table)

    def sheet(self, paper: Paper) -> Sheet:
        return build_starter(self.brief(), paper=paper)
