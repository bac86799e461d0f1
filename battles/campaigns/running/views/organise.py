"""The Organise tab, a section to a page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string
from django.views.decorators.http import require_http_methods, require_POST

from battles.campaigns.access import Visitor, organiser_page
from battles.campaigns.pages import act, posted, posted_number, show, submit
from battles.campaigns.running import services, terms
from battles.campaigns.running.factions import (
    add_faction,
    factions_in_use,
    remove_faction,
    rename_faction,
)
from battles.campaigns.running.forms import FactionForm, RoundForm, SettingsForm
from battles.campaigns.running.organisers import add_organiser, remove_organiser
from battles.campaigns.running.people_forms import OrganiserForm
from battles.campaigns.running.schedule import (
    add_round,
    change_round,
    last_round_in_use,
    remove_round,
)
from battles.campaigns.running.selectors import faction_sizes, has_been_played
from battles.campaigns.writing import organising
from battles.theatres.base import theatres
from hivewar_site.writes import Refused, Stale

either = require_http_methods(["GET", "POST"])


def _section(
    request: HttpRequest, visitor: Visitor, name: str, refusal: Refused | None, **context: Any
) -> HttpResponse:
    template = f"campaigns/running/{name}.html"
    return show(request, visitor, template, "settings", refusal, section=name, **context)


def _seen(request: HttpRequest, refusal: Refused | None, version: int) -> int:
    """A form keeps the version that it was drawn from until it has been told that it is stale."""
    keeps = refusal is not None and not isinstance(refusal, Stale)
    return posted_number(request, "seen") if keeps else version


def _saved(request: HttpRequest) -> str:
    messages.success(request, "Saved.")
    return request.path


@either
@organiser_page
def settings(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    form = SettingsForm(posted(request), campaign=campaign)

    def write(values: dict[str, Any]) -> str:
        # An ended campaign can still be renamed or hidden, but its standings are final.
        is_mild = set(form.changed_data) <= {"name", "description", "visibility"}
        with organising(campaign, visitor.actor, even_ended=is_mild) as writer:
            terms.change_settings(writer, values, posted_number(request, "seen"))
        return _saved(request)

    def page(refusal: Refused | None) -> HttpResponse:
        return _section(
            request,
            visitor,
            "settings",
            refusal,
            form=form,
            seen=_seen(request, refusal, campaign.version),
            can_delete=not has_been_played(campaign),
        )

    return submit(request, form, write, page)


@either
@organiser_page
def rulings(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign, sent = visitor.campaign, request.POST.get("theatre", "")
    forms = {
        slug: import_string(theatres()[slug].switches_form)(
            request.POST if slug == sent else None,
            initial=terms.switches_of(campaign, slug).model_dump(),
            prefix=slug,
        )
        for slug in campaign.theatres
    }

    def write(values: dict[str, Any]) -> str:
        with organising(campaign, visitor.actor) as writer:
            switches = forms[sent].switches()
            terms.change_switches(writer, sent, switches, posted_number(request, "seen"))
        return _saved(request)

    def page(refusal: Refused | None) -> HttpResponse:
        rows = [(theatres()[slug], form) for slug, form in forms.items()]
        seen = _seen(request, refusal, campaign.version)
        return _section(request, visitor, "rulings", refusal, rows=rows, seen=seen)

    if request.method == "GET":
        return page(None)
    if sent not in forms:
        return page(Stale("That theatre is no longer in the campaign."))
    return submit(request, forms[sent], write, page)


@either
@organiser_page
def schedule(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign, pk = visitor.campaign, posted_number(request, "round")
    action = request.POST.get("do")
    form = RoundForm(posted(request), auto_id="sent-%s")

    def write(values: dict[str, Any]) -> str:
        with organising(campaign, visitor.actor) as writer:
            if action == "add":
                add_round(writer)
            elif action == "remove":
                remove_round(writer, pk)
            else:
                change_round(writer, pk, values, posted_number(request, "seen"))
        return _saved(request)

    def page(refusal: Refused | None) -> HttpResponse:
        rows = [
            (each, form, _seen(request, refusal, each.version))
            if each.pk == pk
            else (each, RoundForm(initial=vars(each), auto_id=f"r{each.pk}-%s"), each.version)
            for each in campaign.rounds.all()
        ]
        reached = last_round_in_use(campaign)
        return _section(request, visitor, "schedule", refusal, rows=rows, reached=reached)

    if action in ("add", "remove"):
        return act(request, lambda: write({}), request.path)
    return submit(request, form, write, page)


@either
@organiser_page
def factions(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign, pk = visitor.campaign, posted_number(request, "faction")
    is_removal = request.POST.get("do") == "remove"
    form = FactionForm(posted(request), auto_id="sent-%s")

    def write(values: dict[str, Any]) -> str:
        with organising(campaign, visitor.actor) as writer:
            if is_removal:
                remove_faction(writer, pk)
            elif pk:
                rename_faction(writer, pk, values["name"], request.POST.get("seen", ""))
            else:
                add_faction(writer, values["name"])
        return _saved(request)

    def page(refusal: Refused | None) -> HttpResponse:
        rows = [
            (
                each,
                size,
                form
                if each.pk == pk
                else FactionForm(initial=vars(each), auto_id=f"f{each.pk}-%s"),
            )
            for each, size in faction_sizes(campaign)
        ]
        adding = FactionForm() if pk else form
        in_use = factions_in_use(campaign)
        return _section(
            request, visitor, "factions", refusal, rows=rows, form=adding, in_use=in_use
        )

    if is_removal:
        return act(request, lambda: write({}), request.path)
    return submit(request, form, write, page)


@either
@organiser_page
def organisers(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign, leaving = visitor.campaign, posted_number(request, "remove")
    form = OrganiserForm(posted(request))

    def write(values: dict[str, Any]) -> str:
        with organising(campaign, visitor.actor, even_ended=True) as writer:
            if leaving:
                remove_organiser(writer, leaving)
            else:
                add_organiser(writer, values["name"])
        return reverse("campaigns:list") if leaving == visitor.actor.pk else _saved(request)

    def page(refusal: Refused | None) -> HttpResponse:
        people = list(campaign.organisers.order_by("name"))
        return _section(request, visitor, "organisers", refusal, form=form, people=people)

    if leaving:
        return act(request, lambda: write({}), request.path)
    return submit(request, form, write, page)


@require_POST
@organiser_page
def close(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    action = request.POST.get("do")

    def write() -> str:
        with organising(visitor.campaign, visitor.actor, even_ended=True) as writer:
            if action == "delete":
                services.delete_campaign(writer)
                messages.success(request, f"Deleted {visitor.campaign}.")
                return reverse("campaigns:list")
            if action not in ("end", "reopen"):
                raise Refused("Choose whether to end, reopen or delete the campaign.")
            services.set_ended(writer, action == "end")
        return visitor.url("overview")

    return act(request, write, visitor.url("settings"))
