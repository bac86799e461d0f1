"""A new roster: on one of the site's games, or with no army data."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.web import respond
from hivewar_site.writes import Refused, write_once
from rosters import services
from rosters.armydata.games import HERESY
from rosters.armydata.library import DataUnavailable, game_data, installed
from rosters.armydata.models import DataSet
from rosters.builder.binding.assets import is_for_assets
from rosters.builder.opening import charts, has_room, opening_choices
from rosters.builder.starting import start_roster
from rosters.engine.data import GameData
from rosters.forms import DetailsForm, WordsField
from rosters.source.document import MAX_POINTS, Details, Source
from rosters.source.resolve import tidy

TEMPLATE = "rosters/new.html"
NO_DATA = "none"
MOST_RADIOS = 4


class StartForm(forms.Form):
    """The faction decides the charts, and the chart decides what else is asked."""

    faction = forms.ChoiceField()
    chart = forms.ChoiceField(required=False)
    points_limit = forms.IntegerField(
        required=False, min_value=1, max_value=MAX_POINTS, help_text="Leave it empty for no limit."
    )
    name = WordsField(label="Roster name", help_text="Leave it empty to use the faction's.")

    def __init__(self, game: GameData, asked: dict[str, str], *, posted: bool) -> None:
        factions = [e for e in game.factions if e.forces.options and not is_for_assets(e)]
        if not factions:
            raise Refused("This army data has no faction to build an army of.")
        self.catalogue = next((e for e in factions if e.id == asked.get("faction")), factions[0])
        options = charts(self.catalogue)
        chart = next(
            (e for e in options if e.path == asked.get("chart")), next(iter(options), None)
        )
        initial = {**asked, "faction": self.catalogue.id, "chart": chart.path if chart else ""}
        super().__init__(asked if posted else None, initial=initial)
        self._offer("faction", [(each.id, tidy(each.name)) for each in factions])
        self._offer("chart", [(each.path, tidy(each.entry.name)) for each in options])
        self.has_charts = len(options) > 1
        self.lacks_room = chart is not None and not has_room(self.catalogue, chart)
        self.choice_names = []
        for index, choice in enumerate(opening_choices(self.catalogue, chart) if chart else ()):
            # By name, so that an allegiance stays chosen when the faction changes.
            names, key = [name for _, name in choice.options], f"choice{index}"
            if len(names) > 1:
                few = len(names) <= MOST_RADIOS
                widget = forms.RadioSelect if few else forms.Select
                self.fields[key] = forms.ChoiceField(label=choice.label, widget=widget)
                self._offer(key, [(name, name) for name in names])
                self.choice_names.append(key)
                if asked.get(key) not in names:
                    self.initial[key] = dict(choice.options).get(choice.default, names[0])

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @property
    def choices(self) -> list[forms.BoundField]:
        return [self[name] for name in self.choice_names]

    def details(self) -> Details:
        name = self.cleaned_data["name"] or tidy(self.catalogue.name)
        return Details(name, points_limit=self.cleaned_data["points_limit"])


@require_http_methods(["GET", "POST"])
@account_required
@limited(allowances.ROSTERS)
def new(request: HttpRequest, player: Player) -> HttpResponse:
    posted, sets = request.method == "POST", installed()
    asked = (request.POST if posted else request.GET).dict()
    newest = {each.game_id: each for each in reversed(sets)}
    games = [each for each in sets if newest[each.game_id] is each]
    games.sort(key=lambda each: each.game_id != HERESY.game_id)
    wanted = asked.get("game", NO_DATA if posted else games[0].digest)
    context: dict[str, Any] = {"games": games}
    if wanted == NO_DATA:
        return _without_data(request, player, context)
    game = next((each for each in sets if each.digest == wanted), None)
    try:
        if game is None:
            raise DataUnavailable("That army data is no longer on this site. Choose a game again.")
        form = StartForm(game_data(game.digest), asked, posted=posted)
        context.update(game=game, form=form)
        if form.is_valid():
            return write_once(request, lambda: _start(player, game, form))
    except Refused as error:
        context["refusal"] = str(error)
    status = 422 if posted or "refusal" in context else 200
    return respond(request, TEMPLATE, context, partial="opening", status=status)


def _start(player: Player, game: DataSet, form: StartForm) -> str:
    roster = start_roster(
        owner=player,
        data_set=game.digest,
        faction_id=form.catalogue.id,
        details=form.details(),
        chart=form.cleaned_data["chart"],
        choices=[form.cleaned_data[name] for name in form.choice_names],
    )
    return roster.get_absolute_url()


def _without_data(request: HttpRequest, player: Player, context: dict[str, Any]) -> HttpResponse:
    form = DetailsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        source = Source(form.details())
        return write_once(
            request, lambda: services.create_roster(owner=player, source=source).get_absolute_url()
        )
    context.update(form=form, without_data=True)
    return render(request, TEMPLATE, context, status=422 if form.errors else 200)
