"""Who is in a campaign, and on which side."""

from typing import Any

from django import forms

from battles.campaigns.models import Campaign, Member
from battles.campaigns.running.selectors import faction_sizes
from battles.campaigns.running.services import MOST_MEMBERS
from battles.forms import RosterField, option
from hivewar_site.accounts.names import LONGEST_NAME, name_key, validate_name
from rosters.forms import NotesField, WordsField
from rosters.selectors import rosters_of


def _player_name(label: str) -> WordsField:
    return WordsField(
        label=label, max_length=LONGEST_NAME, required=True, validators=[validate_name]
    )


def _faction(campaign: Campaign, label: str, otherwise: str) -> forms.TypedChoiceField:
    sides = [
        (faction.pk, option(faction.name, f"{size} player{'' if size == 1 else 's'}"))
        for faction, size in faction_sizes(campaign)
    ]
    return forms.TypedChoiceField(
        label=label,
        choices=[("", otherwise), *sides],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "That faction has just been removed. Choose another."},
    )


class OrganiserForm(forms.Form):
    name = _player_name("Add an organiser, by their account's name")


class NamesForm(forms.Form):
    names = NotesField(label="Names, one on each line", widget=forms.Textarea({"rows": 4}))

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        if campaign.factions.exists():
            even = option("Share them out", "Keeps the sides even")
            self.fields["faction"] = _faction(campaign, "Their side", even)

    def clean_names(self) -> list[str]:
        lines = self.cleaned_data["names"].splitlines()
        names: dict[str, str] = {}
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                name = _player_name("").clean(line)
            except forms.ValidationError as error:
                raise forms.ValidationError(f"Line {number}: {error.messages[0]}") from None
            if name_key(name) in names:
                raise forms.ValidationError(f"Line {number}: {name} is listed twice.")
            names[name_key(name)] = name
        if len(names) > MOST_MEMBERS:
            raise forms.ValidationError(f"A campaign holds at most {MOST_MEMBERS} players.")
        return list(names.values())


class JoinForm(forms.Form):
    """`campaign` is given where there is a side to choose."""

    name = _player_name("Your name")

    def __init__(self, data: Any, *, is_known: bool, campaign: Campaign | None, **kwargs: Any):
        super().__init__(data, **kwargs)
        if is_known:
            del self.fields["name"]
        if campaign and campaign.factions.exists():
            needed = option("Where I am needed", "The smallest side")
            self.fields["faction"] = _faction(campaign, "Your side", needed)


class MemberForm(forms.Form):
    def __init__(self, data: Any, *, member: Member, is_own: bool) -> None:
        initial = {"name": member.player.name, "faction": member.faction_id or ""}
        super().__init__(
            data, initial=initial | {"roster": member.roster and member.roster.public_id}
        )
        if member.claim_token:
            self.fields["name"] = _player_name("Name")
        self.fields["faction"] = _faction(member.campaign, "Side", option("No side"))
        self.fields["faction"].help_text = "Games already played stay with the side of the time."
        if is_own and (rosters := rosters_of(member.player)).exists():
            self.fields["roster"] = RosterField(
                rosters,
                label="Your usual roster",
                help_text="It is brought to each battle, where you can still choose another.",
                to_field_name="public_id",
                required=False,
                empty_label="Choose at each battle",
            )
