"""The forms of a round and of one table. Each is given its choices, and asks no query to draw."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from battles.campaigns.models import Campaign, Member
from battles.campaigns.pairing.planning import allowed_missions
from battles.campaigns.pairing.tables import Table
from battles.theatres.base import theatres
from hivewar_site.accounts.names import LONGEST_NAME, tidy_name, validate_name
from hivewar_site.writes import Refused

Choices = list[tuple[Any, Any]]
CHOOSE = ("", "Choose…")


def answers_of(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused("Nothing was changed. See the note in the form below.")
    return form.cleaned_data


def numbers(data: QueryDict, name: str) -> set[int]:
    values = data.getlist(name)
    if not all(value.isascii() and value.isdigit() and len(value) < 16 for value in values):
        raise Refused("That form could not be read. Try it again from this page.")
    return {int(value) for value in values}


def label_of(member: Member) -> str:
    return f"{member} ({member.faction})" if member.faction else str(member)


def _choice(label: str, choices: Choices, **options: Any) -> forms.ChoiceField:
    gone = {"invalid_choice": "That is no longer on offer. Choose again."}
    return forms.ChoiceField(label=label, choices=choices, error_messages=gone, **options)


class MembersForm(forms.Form):
    """A field for each of `labels`, whose answer is a Member."""

    def __init__(self, data: QueryDict | None, members: Iterable[Member], **labels: str) -> None:
        super().__init__(data)
        self.members = {str(member.pk): member for member in members}
        choices = [CHOOSE, *((key, label_of(member)) for key, member in self.members.items())]
        self.fields.update({name: _choice(label, choices) for name, label in labels.items()})

    def clean(self) -> dict[str, Any]:
        return {name: self.members[key] for name, key in self.cleaned_data.items()}


class TermsForm(forms.Form):
    date = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, data: QueryDict | None, campaign: Campaign, table: Table) -> None:
        fixture = table.fixture
        game = f"{fixture.theatre}/{fixture.mission}"
        initial = {"district": fixture.district_id, "attacker": fixture.attacker}
        super().__init__(data, initial=initial | {"game": game, "date": fixture.date})
        self.districts = {str(each.pk): each for each in campaign.districts.order_by("name")}
        allowed = allowed_missions(campaign)
        if fixture.theatre in theatres():
            # What the table has stays on offer, though the campaign may allow it no longer.
            kept = {fixture.mission: table.mission} if fixture.mission else {}
            allowed[fixture.theatre] = allowed.get(fixture.theatre, {}) | kept
        games: Choices = []
        places: Choices = [("", "None")]
        for slug, missions in allowed.items():
            name = theatres()[slug].name
            undecided = f"{name}, mission to be agreed" if missions else name
            options = [(f"{slug}/{key}", each) for key, each in missions.items()]
            games.append((name, [*options, (f"{slug}/", undecided)]))
            if there := [(k, d.name) for k, d in self.districts.items() if d.theatre == slug]:
                places.append((name, there))
        if self.districts:
            self.fields["district"] = _choice("District", places, required=False)
        sides = [("", "Neither"), *((side.letter, side.names) for side in table.sides)]
        self.fields["attacker"] = _choice("Attacker", sides, required=False)
        self.fields["game"] = _choice(
            "Theatre and mission" if any(allowed.values()) else "Theatre", games
        )
        self.order_fields(["district", "game", "attacker", "date"])

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        theatre, _, mission = answers.get("game", "").partition("/")
        return {
            "district": self.districts.get(answers.get("district", "")),
            "attacker": answers.get("attacker", ""),
            "theatre": theatre,
            "mission": mission,
            "date": answers.get("date"),
        }


def _own_places(table: Table) -> Choices:
    return [(place.member, place.name) for place in table.places]


class SwapForm(forms.Form):
    """The other player is named with their table and the version of it that was seen."""

    def __init__(
        self, data: QueryDict | None, table: Table, tables: Sequence[Table], members: list[Member]
    ) -> None:
        super().__init__(data)
        labels = {member.pk: label_of(member) for member in members}
        others: Choices = [
            (
                "Bye" if each.is_bye else f"Table {each.number}",
                [
                    (f"{p.member}/{each.key}/{each.fixture.version}", labels.get(p.member, p.name))
                    for p in each.places
                ],
            )
            for each in tables
            if each.can_change and not each.is_challenge
        ]
        seated = {p.member for each in tables if not each.is_challenge for p in each.places}
        if idle := [(f"{key}//0", label) for key, label in labels.items() if key not in seated]:
            others.append(("No table", idle))
        self.fields["one"] = _choice("Swap", _own_places(table))
        self.fields["other"] = _choice("With", [CHOOSE, *others])


class MergeForm(forms.Form):
    def __init__(self, data: QueryDict | None, table: Table, tables: Sequence[Table]) -> None:
        super().__init__(data)
        self.others = [
            (f"{each.key}/{each.fixture.version}", f"Table {each.number}: {each.title}")
            for each in tables
            if each.can_merge and table.can_merge and each != table
        ]
        self.fields["joining"] = _choice("Bring over", [CHOOSE, *self.others])


class StandInForm(forms.Form):
    name = forms.CharField(label="Or someone else", max_length=LONGEST_NAME, required=False)

    def __init__(self, data: QueryDict | None, table: Table, members: list[Member]) -> None:
        super().__init__(data)
        self.members = {str(each.pk): each for each in members if not table.seats(each.player_id)}
        choices = [CHOOSE, *((key, label_of(each)) for key, each in self.members.items())]
        self.fields["member"] = _choice("In place of", _own_places(table))
        self.fields["stand_in"] = _choice("Another player", choices, required=False)
        self.order_fields(["member", "stand_in", "name"])

    def clean_name(self) -> str:
        if name := tidy_name(self.cleaned_data["name"])[:LONGEST_NAME]:
            validate_name(name)
        return name

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        member, name = self.members.get(answers.get("stand_in", "")), answers.get("name")
        if not self.errors and bool(member) == bool(name):
            raise forms.ValidationError("Choose a player or type a name, but not both.")
        return answers | {"stand_in": member or name}
