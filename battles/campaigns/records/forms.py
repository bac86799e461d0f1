from typing import Any

from django import forms
from django.http import QueryDict

from battles.campaigns.models import Campaign
from battles.campaigns.records.service_record import FATES, FieldedUnit

MOST_POINTS = 999
LONGEST_POST = 10_000


class AwardForm(forms.Form):
    to = forms.ChoiceField(label="Player or faction")
    direction = forms.TypedChoiceField(
        label="Add or deduct",
        choices=[(1, "Add"), (-1, "Deduct")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    points = forms.IntegerField(min_value=1, max_value=MOST_POINTS)
    round = forms.TypedChoiceField(label="Counts from", coerce=int)
    reason = forms.CharField(max_length=500, help_text="Everyone can read it in the chronicle.")
    with_faction = forms.BooleanField(label="A player's faction gets the same", required=False)

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        people = campaign.members.values_list("pk", "player__name")
        players = [(f"member-{pk}", name) for pk, name in people]
        factions = [(f"faction-{each.pk}", each.name) for each in campaign.factions.all()]
        players.sort(key=lambda choice: choice[1].casefold())
        choices = {
            "to": [("", "Choose…"), ("Players", players), ("Factions", factions)],
            "round": [(each.number, str(each)) for each in campaign.rounds.all()]
            or [(1, "Round 1")],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]


class PostForm(forms.Form):
    title = forms.CharField(max_length=120)
    text = forms.CharField(
        max_length=LONGEST_POST,
        widget=forms.Textarea(attrs={"rows": 10}),
        help_text="Plain text. Line breaks are kept.",
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


class FateForm(forms.Form):
    fate = forms.ChoiceField(required=False, show_hidden_initial=True)
    honour = forms.CharField(required=False, max_length=120, show_hidden_initial=True)

    def __init__(self, fielded: FieldedUnit, data: QueryDict | None) -> None:
        initial = {"fate": fielded.written, "honour": fielded.honour}
        super().__init__(data, initial=initial, prefix=fielded.unit.id)
        self.unit = fielded.unit
        tracked = FATES.get(fielded.tracked)
        blank = f"{tracked}, as tracked" if tracked else "Not recorded"
        self.fields["fate"].choices = [("", blank), *FATES.items()]  # type: ignore[attr-defined]
