"""The organiser's page for one table. Keeping its lists here keeps a large round's page light."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.campaigns.access import Visitor, organiser_page
from battles.campaigns.models import Fixture
from battles.campaigns.pages import show
from battles.campaigns.pairing import changes, forms, seating
from battles.campaigns.pairing.forms import answers_of, numbers
from battles.campaigns.pairing.tables import tables_of
from battles.campaigns.pairing.views.rounds import active_members
from battles.campaigns.writing import Writer, organising
from battles.views.pages import attempt
from hivewar_site.writes import Refused

PLAIN_ACTS = {
    "postpone": changes.postpone,
    "resume": changes.resume,
    "take-back": changes.take_back_forfeit,
    "replay": changes.replay,
    "cancel": changes.cancel,
    "split": seating.split,
}


@require_http_methods(["GET", "HEAD", "POST"])
@organiser_page
def arrange(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    campaign, asked = visitor.campaign, request.POST.get("do", "")
    found = campaign.fixtures.select_related("round").filter(public_id=fixture_id).first()
    tables = tables_of(campaign, found.round) if found else []
    table = next((each for each in tables if each.key == fixture_id), None)
    if table is None:
        return _gone(request, visitor, found)
    members = active_members(visitor)

    def sent(name: str) -> QueryDict | None:
        return request.POST if asked == name else None

    offered: dict[str, Any] = {
        "terms": forms.TermsForm(sent("terms"), campaign, table),
        "swap": forms.SwapForm(sent("swap"), table, tables, members),
        "merge": forms.MergeForm(sent("merge"), table, tables),
        "stand_in": forms.StandInForm(sent("stand_in"), table, members),
    }

    def write() -> str:
        with organising(campaign, visitor.actor) as writer:
            fixture = writer.fixture(fixture_id, max(numbers(request.POST, "version"), default=0))
            answers = answers_of(offered[asked]) if asked in offered else {}
            _carry_out(writer, fixture, request.POST, answers)
        return f"{visitor.url('round', fixture.round.number)}#table-{fixture.table}"

    def page(refusal: Refused | None = None) -> HttpResponse:
        context = {"table": table, "round": table.fixture.round, "asked": asked, **offered}
        template = "campaigns/pairing/arrange.html"
        return show(request, visitor, template, "rounds", refusal, **context)

    return attempt(request, write, page) if request.method == "POST" else page()


def _gone(request: HttpRequest, visitor: Visitor, fixture: Fixture | None) -> HttpResponse:
    messages.info(request, "That table is no longer in the round.")
    return redirect(
        visitor.url("round", fixture.round.number) if fixture else visitor.url("rounds")
    )


def _carry_out(writer: Writer, fixture: Fixture, data: QueryDict, answers: dict[str, Any]) -> None:
    match data.get("do"):
        case "terms":
            changes.edit(writer, fixture, **answers)
        case "swap":
            other, key, seen = answers["other"].split("/")
            there = writer.fixture(key, int(seen)) if key else None
            seating.swap(writer, fixture, int(answers["one"]), there, int(other))
        case "merge":
            key, seen = answers["joining"].split("/")
            seating.merge(writer, fixture, writer.fixture(key, int(seen)))
        case "stand_in":
            seating.set_stand_in(writer, fixture, int(answers["member"]), answers["stand_in"])
        case "no_stand_in":
            seating.set_stand_in(writer, fixture, max(numbers(data, "member"), default=0), None)
        case "forfeit":
            changes.forfeit(writer, fixture, data.get("by", ""))
        case str(asked) if asked in PLAIN_ACTS:
            PLAIN_ACTS[asked](writer, fixture)
        case _:
            raise Refused("That form could not be read. Try it again from this page.")
