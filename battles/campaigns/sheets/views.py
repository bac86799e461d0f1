"""A campaign's prints. Access is settled here, before any cache is asked."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from battles.campaigns.access import Visitor, campaign_page, insider_page, organiser_page
from battles.campaigns.pages import show
from battles.campaigns.pairing.tables import tables_of
from battles.campaigns.sheets.book import book_sheet
from battles.campaigns.sheets.briefings import briefed, leaves_of, open_tables, to_open, unopened
from battles.campaigns.sheets.dispatch import dispatch_sheet, poster_sheet
from battles.campaigns.writing import current_round_number
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.pdf.views import binder_response, paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_binders, prints_sheets

TABLES_A_STEP = 4


@require_GET
@campaign_page
def prints(request: HttpRequest, visitor: Visitor, number: int | None = None) -> HttpResponse:
    campaign = visitor.campaign
    rounds, wanted = list(campaign.rounds.all()), number or current_round_number(campaign)
    round = next((each for each in rounds if each.number == wanted), None)
    if round is None and number is not None:
        raise Http404
    tables = tables_of(campaign, round) if round else []
    return show(
        request,
        visitor,
        "campaigns/sheets/prints.html",
        "prints",
        rounds=rounds,
        round=round,
        briefed=len(briefed(tables)),
        unopened=len(unopened(tables)),
        paper=paper_of(request),
    )


@require_GET
@campaign_page
@prints_sheets
def dispatch(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    round = get_object_or_404(visitor.campaign.rounds, number=number)
    return sheet_response(request, dispatch_sheet(visitor.campaign, round, paper_of(request)))


@require_GET
@campaign_page
@prints_sheets
def poster(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if not visitor.campaign.hive:
        raise Http404
    return sheet_response(request, poster_sheet(visitor.campaign, paper_of(request)))


@require_GET
@campaign_page
@prints_sheets
def book(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return sheet_response(request, book_sheet(visitor.campaign, paper_of(request)))


@require_GET
@insider_page
@prints_binders
def briefings(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    campaign = visitor.campaign
    round = get_object_or_404(campaign.rounds, number=number)
    if not briefed(tables_of(campaign, round)):
        messages.warning(request, "No table in that round has been opened, so none has a briefing.")
        return redirect(visitor.url("round-prints", number))
    return binder_response(
        request,
        f"briefings:{campaign.public_id}:{number}",
        f"{campaign.name} · {round} · Briefings",
        lambda: leaves_of(campaign, round, paper_of(request)),
    )


@require_POST
@organiser_page
@limited(allowances.PAIRINGS)
def open_round(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    # No receipt is needed: opening a table twice changes nothing.
    round = get_object_or_404(visitor.campaign.rounds, number=number)
    tables = to_open(visitor.campaign, round)
    # With htmx a few are opened at a time, and each answer shows progress and asks for more.
    in_steps = "HX-Request" in request.headers
    tried = request.POST.getlist("tried")
    left = [each for each in tables if each.key not in tried]
    step = left[:TABLES_A_STEP] if in_steps else left
    refusals = open_tables(visitor.campaign, step, visitor.actor)
    for refusal in refusals:
        messages.warning(request, refusal)
    refused = bool(refusals) or "refused" in request.POST
    if len(step) < len(left):
        done = [each for each in tables if each not in left[len(step) :]]
        context = {"done": done, "total": len(tables), "refused": refused}
        return render(request, "campaigns/sheets/opening.html", context)
    url = visitor.url("round-prints" if refused else "briefings", number)
    url += f"?paper={paper_of(request)}"
    return HttpResponseClientRedirect(url) if in_steps else redirect(url)
