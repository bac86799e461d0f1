"""Forms that every theatre's battles share."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from battles.models import Mode
from battles.stages import Stage
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player
from hivewar_site.templatetags.site import points
from rosters.forms import WordsField
from rosters.models import Roster
from rosters.selectors import rosters_of


def option(name: str, blurb: str = "") -> str:
    """The label of a radio card."""
    return format_html("<strong>{}</strong><small>{}</small>", name, blurb)


class OpponentForm(forms.Form):
    mode = forms.ChoiceField(label="Your opponent", widget=forms.RadioSelect, initial=Mode.LINKED)
    opponent_name = WordsField(label="Their name", max_length=60)

    def __init__(self, data: Any, *, has_secrets: bool, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        shared, solo = (
            ("A hand-over screen hides the secrets.", "You enter their picks openly.")
            if has_secrets
            else ("You both use this screen.", "You enter everything for them.")
        )
        self.fields["mode"].choices = [  # type: ignore[attr-defined]
            (
                Mode.LINKED,
                option("On their own phone", "They join by link or QR code; no account."),
            ),
            (Mode.SHARED, option("Shares this device", shared)),
            (Mode.SOLO, option("I run both sides", solo)),
        ]


class RosterField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Roster) -> str:
        return f"{obj.name} ({points(obj.points)} points)"


class RosterChoiceForm(forms.Form):
    roster = RosterField(
        Roster.objects.none(),
        label="Your army",
        to_field_name="public_id",
        required=False,
        empty_label="Choose later",
    )

    def __init__(self, data: Any, *, player: Player, wanted: str = "", **kwargs: Any) -> None:
        self.rosters = rosters_of(player)
        ids = list(self.rosters.values_list("public_id", flat=True))
        chosen = wanted if wanted in ids else next(iter(ids), None)
        super().__init__(data, initial={"roster": chosen}, **kwargs)
        self.fields["roster"].queryset = self.rosters  # type: ignore[attr-defined]


class ArmyNameForm(forms.Form):
    army_name = WordsField(label="Or just give a name", max_length=80, required=True)


class GuestForm(forms.Form):
    name = WordsField(label="Your name", max_length=60, required=True)


class CommitForm(forms.Form):
    seen = forms.CharField(max_length=40)
    waiver = WordsField(max_length=200)


class WaiverForm(forms.Form):
    note = WordsField(label="A note for your opponent", max_length=200, required=True)


class ReopenForm(forms.Form):
    reason = WordsField(label="What do you want to change?", max_length=200, required=True)


class DisputeForm(forms.Form):
    objection = WordsField(label="What is wrong with it?", max_length=500, required=True)


class ResultForm(forms.Form):
    winner = forms.ChoiceField(label="Who won?", widget=forms.RadioSelect)
    score_a = forms.IntegerField(required=False, min_value=0, max_value=1_000_000)
    score_b = forms.IntegerField(required=False, min_value=0, max_value=1_000_000)
    notes = forms.CharField(
        label="Notes (optional)",
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 3}),
    )

    fallen = forms.MultipleChoiceField(
        label="Which ruins fell?",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "The map has changed. Tick the ruins again."},
    )

    def __init__(
        self,
        data: Any,
        *,
        names: tuple[str, str],
        ruins: Mapping[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.fields["fallen"].choices = list((ruins or {}).items())  # type: ignore[attr-defined]
        self.fields["winner"].choices = [  # type: ignore[attr-defined]
            ("A", option(names[0], "Side A")),
            ("B", option(names[1], "Side B")),
            ("draw", option("A draw")),
        ]
        self.fields["score_a"].label = f"Victory Points of {names[0]} (optional)"
        self.fields["score_b"].label = f"Victory Points of {names[1]} (optional)"

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        given = [key for key in ("score_a", "score_b") if data.get(key) is not None]
        if len(given) == 1 and not self.errors:
            missing = "score_b" if given == ["score_a"] else "score_a"
            self.add_error(missing, "Give both sides' scores, or neither.")
        data["scores"] = (data["score_a"], data["score_b"]) if len(given) == 2 else None
        return data


def _all_theatres() -> list[tuple[str, str]]:
    return [("", "Any"), *((slug, theatre.name) for slug, theatre in theatres().items())]


def _all_missions() -> list[tuple[str, Any]]:
    groups = ((theatre.name, list(theatre.missions().items())) for theatre in theatres().values())
    return [("", "Any"), *groups]


class BattleFilterForm(forms.Form):
    text = forms.CharField(label="Battle, player or army", required=False, widget=forms.SearchInput)
    theatre = forms.ChoiceField(required=False, choices=_all_theatres)
    stage = forms.ChoiceField(required=False, choices=[("", "Any"), *Stage.choices])
    mission = forms.ChoiceField(required=False, choices=_all_missions)
    outcome = forms.ChoiceField(
        required=False, choices=[("", "Any"), ("won", "Won"), ("lost", "Lost"), ("drawn", "Drawn")]
    )
