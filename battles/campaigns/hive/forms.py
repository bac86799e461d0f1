from typing import Any

from django import forms

from battles.campaigns.hive.generator import SIZES
from battles.campaigns.hive.kinds import hooks_of, kind_name, kinds_of
from battles.campaigns.hive.services import Survey
from battles.campaigns.models import Campaign, District
from battles.theatres.base import theatres


class RaiseForm(forms.Form):
    size = forms.ChoiceField(
        choices=[(size, f"{size.title()}: {count} districts") for size, count in SIZES.items()],
        initial="medium",
    )
    seed = forms.CharField(
        max_length=32,
        required=False,
        help_text="The same words raise the same hive. Leave it empty for a surprise.",
    )
    name = forms.CharField(max_length=30, required=False, help_text="Empty for an invented one.")


class NameForm(forms.Form):
    hive_name = forms.CharField(label="The hive's name", max_length=30)


def _faction_field(campaign: Campaign, label: str, help_text: str = "") -> forms.Field:
    choices = [("", "Nobody"), *campaign.factions.values_list("pk", "name")]
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=False,
    )


class HandoverForm(forms.Form):
    reason = forms.CharField(max_length=200, help_text="Everyone sees it in the chronicle.")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data)
        self.fields = {"faction": _faction_field(campaign, "Hand it to"), **self.fields}


class DistrictForm(forms.Form):
    name = forms.CharField(max_length=40)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, campaign: Campaign, district: District, data: Any = None) -> None:
        initial = {
            "name": district.name,
            "version": district.version,
            "kind": f"{district.theatre}/{district.kind}",
            "first_holder": district.first_holder_id,
            "first_level": district.first_level,
            "bonus": district.bonus,
            "above": district.above_id,
            "neighbours": list(district.neighbours.values_list("pk", flat=True)),
        }
        super().__init__(data, initial=initial)
        slugs = [slug for slug in theatres() if slug in (*campaign.theatres, district.theatre)]
        others = list(campaign.districts.exclude(pk=district.pk).values_list("pk", "name"))
        others.sort(key=lambda other: (other[0] not in self.initial["neighbours"], other[1]))
        kinds = [
            (f"{slug}/{key}", f"{kind_name(slug, key)} ({theatres()[slug].name})")
            for key, slug, *_ in kinds_of(slugs)
        ]
        levels = max((hooks_of(slug).levels for slug in slugs), key=len, default=()) or ("None",)
        bonuses = [
            (key, f"{bonus.name} ({theatres()[slug].name})")
            for slug in slugs
            for key, bonus in hooks_of(slug).bonuses.items()
        ]
        self.fields |= {
            "kind": forms.ChoiceField(choices=kinds),
            "first_holder": _faction_field(
                campaign, "Held at the start by", "Battles and handovers since then still count."
            ),
            "first_level": forms.TypedChoiceField(
                label="Ruin at the start",
                choices=list(enumerate(levels)),
                coerce=int,
                help_text=f"Leave it at {levels[0]} in a theatre without these steps.",
            ),
            "bonus": forms.ChoiceField(
                label="Bonus for its holder", choices=[("", "None"), *bonuses], required=False
            ),
            "above": forms.TypedChoiceField(
                label="Its tunnels run under",
                choices=[("", "Nothing"), *others],
                coerce=int,
                empty_value=None,
                required=False,
                help_text="Only for a district of tunnels.",
            ),
            "neighbours": forms.TypedMultipleChoiceField(
                choices=others,
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
                help_text="The map draws a passage to a neighbour that does not touch it.",
            ),
        }

    def survey(self) -> Survey:
        answers = {name: value for name, value in self.cleaned_data.items() if name != "version"}
        answers["theatre"], answers["kind"] = answers["kind"].split("/")
        return Survey(**answers)
