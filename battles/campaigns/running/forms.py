"""A campaign's own terms: its settings, rounds and factions."""

import datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from battles.campaigns.hive.kinds import kinds_of
from battles.campaigns.models import Campaign
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.services import games
from battles.campaigns.running.terms import SETTINGS
from battles.forms import option
from battles.terms_forms import tick
from battles.theatres.base import theatres
from hivewar_site.accounts.names import validate_name
from rosters.forms import NotesField, WordsField
from rulesdata.phrases import listed

WHO_SEES = {
    Campaign.Visibility.LINK: "Anyone who has its address can look.",
    Campaign.Visibility.PUBLIC: "Listed on this site for everyone.",
    Campaign.Visibility.PRIVATE: "Only its players and organisers.",
}


def _date(label: str, help_text: str = "") -> forms.DateField:
    return forms.DateField(
        label=label,
        help_text=help_text,
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        validators=[
            MinValueValidator(datetime.date(2000, 1, 1), "Give a date from the year 2000 on."),
            MaxValueValidator(datetime.date(2199, 12, 31), "Give a date before the year 2200."),
        ],
    )


def _points(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=-100, max_value=100)


def _theatres() -> list[tuple[str, str]]:
    return [(slug, option(each.name, each.game)) for slug, each in theatres().items()]


def _games() -> list[tuple[str, str]]:
    def about(slugs: list[str]) -> str:
        names = listed(theatres()[slug].name for slug in slugs)
        return names if kinds_of(slugs) else f"{names}. No map campaign."

    return [(game, option(game, about(slugs))) for game, slugs in games().items()]


class CampaignForm(forms.Form):
    name = WordsField(label="Name of the campaign", max_length=80, required=True)
    visibility = forms.ChoiceField(
        label="Who can see it",
        choices=[(each.value, option(each.label, words)) for each, words in WHO_SEES.items()],
        widget=forms.RadioSelect,
        initial=Campaign.Visibility.LINK,
    )
    theatres = forms.MultipleChoiceField(
        choices=_theatres,
        widget=forms.CheckboxSelectMultiple,
        initial=lambda: next(iter(games().values())),
        error_messages={"required": "Choose at least one theatre."},
    )


class NewForm(CampaignForm):
    preset = forms.ChoiceField(
        label="What kind?",
        choices=[(slug, option(each.name, each.blurb)) for slug, each in PRESETS.items()],
        widget=forms.RadioSelect,
        initial="map",
    )
    starts = _date("First day", "The rounds' dates follow from it. Leave it empty for no dates.")
    plays = tick("I am playing too", "")
    game = forms.ChoiceField(
        label="Which game?",
        choices=_games,
        widget=forms.RadioSelect,
        required=False,
        initial=lambda: next(iter(games())),
    )

    def __init__(self, data: Any, *, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        several = [slug for slugs in games().values() if len(slugs) > 1 for slug in slugs]
        field = self.fields["theatres"]
        field.required, field.help_text = False, "Only those of the game that you chose count."
        field.widget.choices = [each for each in _theatres() if each[0] in several]

    def games_without_hive(self) -> str:
        return "\n".join(game for game, slugs in games().items() if not kinds_of(slugs))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = data.get("theatres", [])
        if own := games().get(data.pop("game", "")):
            chosen = [slug for slug in own if slug in chosen or len(own) == 1]
        if not chosen and "theatres" not in self.errors:
            self.add_error("theatres", self.fields["theatres"].error_messages["required"])
        return data | {"theatres": chosen}


class SettingsForm(CampaignForm):
    description = NotesField(
        label="Description (optional)",
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 3}),
        help_text="The story so far, when you meet, house rules. Players read it as they join.",
    )
    win_points = _points("Win")
    draw_points = _points("Draw")
    loss_points = _points("Loss")
    bye_points = _points("Bye")
    challenge_cap = forms.IntegerField(
        label="Challenges for each player in a round",
        min_value=0,
        max_value=99,
        help_text="Games that players arrange themselves. With 0, there are none.",
    )
    districts_remember = tick(
        "Districts remember", "A battlefield keeps its layout, and a fallen ruin stays rubble."
    )
    districts_worsen = tick(
        "Fighting worsens a district", "Each battle moves it one step up its scale of ruin."
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data, initial={key: getattr(campaign, key) for key in SETTINGS})
        if not campaign.hive:
            del self.fields["districts_remember"], self.fields["districts_worsen"]
        own = games()[theatres()[campaign.theatres[0]].game]
        self.offered = {slug: all_ for slug in own if (all_ := theatres()[slug].missions())}
        for slug, missions in self.offered.items():
            self.fields[f"missions-{slug}"] = forms.MultipleChoiceField(
                label=f"{theatres()[slug].name} missions",
                choices=list(missions.items()),
                initial=campaign.missions.get(slug) or list(missions),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def mission_fields(self) -> list[forms.BoundField]:
        return [self[f"missions-{slug}"] for slug in self.offered]

    def clean(self) -> dict[str, Any]:
        data, allowed = self.cleaned_data, {}
        for slug, missions in self.offered.items():
            chosen = data.pop(f"missions-{slug}", missions)
            if not chosen and slug in data.get("theatres", ()):
                self.add_error(f"missions-{slug}", "Allow a mission, or leave this theatre out.")
            elif chosen and set(chosen) != set(missions):
                allowed[slug] = [each for each in missions if each in chosen]
        if "theatres" in data:
            data["theatres"] = [slug for slug in theatres() if slug in data["theatres"]]
        return data | {"missions": allowed}


class RoundForm(forms.Form):
    name = WordsField(label="Name (optional)", max_length=60)
    points_limit = forms.IntegerField(required=False, min_value=1, max_value=100_000)
    starts = _date("First day")
    ends = _date("Last day")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("starts") and data.get("ends") and data["ends"] < data["starts"]:
            self.add_error("ends", "A round cannot end before it starts.")
        return data


class FactionForm(forms.Form):
    name = WordsField(label="Name", max_length=40, required=True, validators=[validate_name])
