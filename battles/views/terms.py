"""Opening a battle and changing its terms, with a theatre's own forms."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from battles.access import Viewer, put_secrets_away, seat_page
from battles.deleted import not_found_if_deleted
from battles.forms import OpponentForm, RosterChoiceForm
from battles.models import Battle
from battles.services.armies import take_roster
from battles.services.terms import Terms
from battles.terms_forms import BaseSwitchesForm, BaseTermsForm
from battles.theatres.base import theatres
from battles.views.pages import page_context, seen_number
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once


@dataclass(frozen=True)
class TermsPages:
    theatre: str
    form: type[BaseTermsForm]
    switches: type[BaseSwitchesForm]
    fields_template: str
    offered: Terms
    """What the form for a new battle starts with."""

    def routes(self) -> list[URLPattern]:
        either = require_http_methods(["GET", "POST"])
        new = limited(allowances.BATTLES)(self.new)
        return [
            path(f"new/{self.theatre}/", either(account_required(new)), name="new"),
            path(f"<slug:key>/{self.theatre}/terms/", either(seat_page(self.terms)), name="terms"),
        ]

    def new(self, request: HttpRequest, player: Player) -> HttpResponse:
        theatre = theatres()[self.theatre]
        data = request.POST if request.method == "POST" else None
        offered = replace(self.offered, date=timezone.localdate())
        form = self.form(data, terms=offered, names=("me", "my opponent"))
        switches = self.switches(data, initial=offered.switches.model_dump())
        opponent = OpponentForm(data, has_secrets=theatre.has_secrets)
        army = RosterChoiceForm(data, player=player, wanted=request.GET.get("roster", ""))

        def create() -> str:
            terms = replace(offered, **form.values(), switches=switches.switches())
            actor = theatre.terms.create(host=player, terms=terms, **opponent.cleaned_data)
            if roster := army.cleaned_data["roster"]:
                take_roster(actor=actor, roster=roster)
            return Battle.objects.get(pk=actor.battle_id).get_absolute_url()

        if all(each.is_valid() for each in (form, switches, opponent, army)):
            return write_once(request, create)
        context = self._context(form, switches) | {"opponent": opponent, "army": army}
        return render(request, "battles/new.html", context, status=200 if data is None else 422)

    def terms(self, request: HttpRequest, viewer: Viewer) -> HttpResponse:
        put_secrets_away(request)
        data = request.POST if request.method == "POST" else None
        view = view_of(viewer.battle)
        with not_found_if_deleted(viewer.battle):
            current = view.theatre.terms.terms_of(viewer.battle)
        locked = view.revealed or view.in_play or view.is_closed
        form = self.form(data, terms=current, names=(view.sides[0].name, view.sides[1].name))
        switches = self.switches(data, initial=current.switches.model_dump())
        # A form drawn before they were fixed still sends these; the service then refuses a change.
        if locked if data is None else not any(key in data for key in form.binding):
            for field in (*(form.fields[key] for key in form.binding), *switches.fields.values()):
                field.disabled = True
        for term in view.fixed:
            given = switches.fields if term == "switches" else {term: form.fields[term]}
            if data is None or not any(key in data for key in given):
                for field in given.values():
                    field.disabled = True
        seen = viewer.battle.terms_version if data is None else seen_number(request)
        refusal, status = None, 200 if data is None else 422

        def change() -> str:
            terms = replace(current, **form.values(), switches=switches.switches())
            view.theatre.terms.change(actor=viewer.acting_as(), terms=terms, seen=seen)
            return viewer.url("battles:battle")

        if form.is_valid() and switches.is_valid():
            try:
                return write_once(request, change)
            except Refused as refused:
                refusal, status, seen = refused, refused.status, viewer.battle.terms_version
        context = self._context(form, switches) | page_context(viewer, view, "battle")
        context |= {"seen": seen, "refusal": refusal, "locked": locked}
        return render(request, "battles/terms.html", context, status=status)

    def _context(self, form: BaseTermsForm, switches: BaseSwitchesForm) -> dict[str, Any]:
        return {
            "theatre": theatres()[self.theatre],
            "form": form,
            "switches": switches,
            "fields_template": self.fields_template,
        }
