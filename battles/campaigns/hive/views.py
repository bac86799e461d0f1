"""The hive's map, a district's page, and the organiser's changes to both."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_safe

from battles.campaigns.access import Visitor, campaign_page, organiser_page
from battles.campaigns.hive import services
from battles.campaigns.hive.drawing import Atlas
from battles.campaigns.hive.forms import DistrictForm, HandoverForm, NameForm, RaiseForm
from battles.campaigns.hive.kinds import hooks_of, kinds_of
from battles.campaigns.hive.listing import clashes_in, rows_of
from battles.campaigns.ledger import facts_of, war_of
from battles.campaigns.opening.grounds import ground_of
from battles.campaigns.pages import LOOK_AGAIN, show, submit
from battles.campaigns.rules.war import fold
from battles.campaigns.writing import Writer, organising
from battles.table.svg import snug_box
from battles.terrain.catalogue import catalogue_of
from battles.theatres.base import theatres
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@campaign_page
def hive(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    if not campaign.hive:
        return show(request, visitor, "campaigns/hive/none.html", "hive")
    atlas = Atlas(campaign, war_of(campaign))
    moments = {number: atlas.moment(number) for number in range(atlas.last + 1)}
    shown = {str(number): number for number in moments}.get(
        request.GET.get("round", ""), atlas.last
    )
    return show(
        request,
        visitor,
        "campaigns/hive/hive.html",
        "hive",
        picture=atlas.svg(moments, shown, links=True),
        rows=rows_of(atlas, moments, shown).values(),
        moments=moments,
        shown=shown,
        last=atlas.last,
    )


@require_safe
@campaign_page
def district(request: HttpRequest, visitor: Visitor, district: int) -> HttpResponse:
    found = get_object_or_404(visitor.campaign.districts, pk=district)
    facts = facts_of(visitor.campaign)
    atlas = Atlas(visitor.campaign, fold(facts))
    rows = rows_of(atlas, {atlas.last: atlas.moment(atlas.last)}, atlas.last)
    if found.pk not in rows or found.theatre not in theatres():
        raise Http404
    ground, catalogue = ground_of(found, atlas.war), catalogue_of(found.theatre)
    title, box = f"The battlefield in {found.name}", snug_box(ground.table, 440)
    return show(
        request,
        visitor,
        "campaigns/hive/district.html",
        "hive",
        row=rows[found.pk],
        theatre=theatres()[found.theatre],
        neighbours=[row for key, row in rows.items() if key in atlas.neighbours[found.pk]],
        above=rows.get(found.above_id or 0),
        below=[row for row in rows.values() if row.district.above_id == found.pk],
        tunnel_bonus=hooks_of((found.above or found).theatre).tunnel_bonus,
        ground=ground,
        plan=mark_safe(catalogue.layout_svg(ground.table, ground.pieces, title, box)),
        plan_key=mark_safe(catalogue.key_svg(ground.pieces, box[0])),
        clashes=clashes_in(found, atlas, facts),
    )


def _submit(
    request: HttpRequest,
    visitor: Visitor,
    form: forms.Form,
    write: Callable[[Writer], None],
    then: str,
    page: Callable[[Refused | None], HttpResponse],
) -> HttpResponse:
    """Goes on to `then`, or shows `page` with what was typed."""

    def written(_: dict[str, Any]) -> str:
        with organising(visitor.campaign, visitor.actor) as writer:
            write(writer)
        return then

    return submit(request, form, written, page, LOOK_AGAIN)


def _posted(request: HttpRequest, action: str) -> Any:
    """The answers, if they are for this one of a page's two forms."""
    return request.POST.copy() if request.POST.get("action") == action else None


@form_page
@organiser_page
@limited(allowances.GENERATORS)
def edit_hive(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    raising = RaiseForm(
        _posted(request, "raise"), initial={"size": campaign.hive.get("size", "medium")}
    )
    naming = NameForm(_posted(request, "name"), initial={"hive_name": campaign.hive.get("name")})

    def write(writer: Writer) -> None:
        if naming.is_bound:
            services.rename_hive(writer, naming.cleaned_data["hive_name"])
        else:
            answers = raising.cleaned_data
            seed = answers["seed"] or new_token()[:8]
            services.raise_anew(writer, seed, answers["size"], answers["name"])

    def page(refusal: Refused | None) -> HttpResponse:
        return show(
            request,
            visitor,
            "campaigns/hive/edit_hive.html",
            "hive",
            refusal,
            raising=raising,
            naming=naming,
            has_districts=bool(kinds_of(campaign.theatres)),
            is_fought_over=services.is_fought_over(campaign),
        )

    form = naming if naming.is_bound else raising
    return _submit(request, visitor, form, write, visitor.url("hive"), page)


@form_page
@organiser_page
def edit_district(request: HttpRequest, visitor: Visitor, district: int) -> HttpResponse:
    campaign = visitor.campaign
    found = get_object_or_404(campaign.districts, pk=district)
    answers = _posted(request, "edit")
    editing = DistrictForm(campaign, found, answers)
    handing = HandoverForm(campaign, _posted(request, "hand"))

    def write(writer: Writer) -> None:
        if handing.is_bound:
            services.hand_over(
                writer, found.pk, handing.cleaned_data["faction"], handing.cleaned_data["reason"]
            )
        else:
            services.edit_district(
                writer, found.pk, editing.cleaned_data["version"], editing.survey()
            )

    def page(refusal: Refused | None) -> HttpResponse:
        if isinstance(refusal, Stale) and answers:
            # Having been told, the organiser may save the same answers again.
            answers["version"] = found.version
        template = "campaigns/hive/edit_district.html"
        return show(
            request,
            visitor,
            template,
            "hive",
            refusal,
            district=found,
            editing=editing,
            handing=handing,
        )

    form = handing if handing.is_bound else editing
    return _submit(request, visitor, form, write, visitor.url("district", found.pk), page)
