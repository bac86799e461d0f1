"""The campaign's rules, on screen and on one sheet."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.campaigns.access import Visitor, campaign_page
from battles.campaigns.pages import show
from battles.campaigns.running.rulebook import RULES_STYLESHEET, figures_of, printed_rules
from hivewar_site.pdf.sheet import Sheet
from hivewar_site.pdf.views import paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_sheets


@require_GET
@campaign_page
def rules(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    template = "campaigns/running/rules.html"
    return show(request, visitor, template, "overview", **figures_of(visitor.campaign))


@require_GET
@campaign_page
@prints_sheets
def sheet(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    title, body = f"{visitor.campaign}: the rules", printed_rules(visitor.campaign)
    return sheet_response(request, Sheet(title, body, (RULES_STYLESHEET,), paper_of(request)))
