"""One table's page, and the organiser's screen for a whole round."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from battles.access import held_seats
from battles.campaigns.access import Visitor, campaign_page, insider_page, organiser_page
from battles.campaigns.models import Fixture
from battles.campaigns.opening.stand_ins import stand_in_of
from battles.campaigns.pages import show
from battles.campaigns.results import services
from battles.campaigns.results.forms import REASON_LENGTH, RowForm, RulingForm
from battles.campaigns.results.rulings import lay_out_ahead
from battles.campaigns.results.stakes import fallen_at, ruins_at, stakes_of
from battles.campaigns.results.tables import Table, tables_in
from battles.campaigns.writing import Writer, organising, taking_part
from battles.forms import DisputeForm, ResultForm
from battles.models import Battle
from battles.play.game import LETTERS, enemy
from battles.ruins import Ruins
from battles.theatres.base import theatres
from battles.views.pages import attempt, cleaned
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused

RULINGS = {"accept": services.accept, "void": services.void, "reinstate": services.reinstate}


@require_GET
@never_cache
@campaign_page
def table(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    return _page(request, visitor, fixture_id)


@require_POST
@insider_page
def report(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    def send(writer: Writer, fixture: Fixture) -> None:
        data = _typed(ResultForm, request, visitor, fixture_id)
        services.report(writer, fixture, **data)

    return _write(request, visitor, fixture_id, taking_part, send)


@require_POST
@insider_page
def answer(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    def send(writer: Writer, fixture: Fixture) -> None:
        data = cleaned(DisputeForm(request.POST)) if "objection" in request.POST else {}
        services.answer(writer, fixture, result_id=request.POST.get("result", ""), **data)

    # A report's time runs on after the campaign's end, so it can still be answered.
    return _write(request, visitor, fixture_id, partial(taking_part, even_ended=True), send)


@require_POST
@organiser_page
def rule(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    def send(writer: Writer, fixture: Fixture) -> None:
        if ruling := RULINGS.get(request.POST.get("do", "")):
            reason = RulingForm.base_fields["reason"].to_python(request.POST.get("why")) or ""
            if len(reason) > REASON_LENGTH:
                raise Refused(f"A reason holds at most {REASON_LENGTH} characters.")
            ruling(writer, fixture, seen=request.POST.get("seen", ""), reason=reason)
        else:
            services.decide(writer, fixture, **_typed(RulingForm, request, visitor, fixture_id))

    return _write(request, visitor, fixture_id, organising, send)


@require_http_methods(["GET", "POST"])
@never_cache
@organiser_page
@limited(allowances.GENERATORS)
def enter(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    round_ = get_object_or_404(visitor.campaign.rounds, number=number)

    def read() -> list[RowForm]:
        return [RowForm(request.POST, each) for each in tables_in(round_.fixtures.all())]

    def write() -> str:
        picked = (key for key, value in request.POST.items() if value)
        sent = {key.removesuffix("-winner") for key in picked if key.endswith("-winner")}
        gone = sent - {form.table.fixture.public_id for form in forms}
        with organising(visitor.campaign, visitor.actor) as writer:
            if faulty := [form.table.title for form in changed if not form.is_valid()]:
                raise Refused(f"Look again at {', '.join(faulty)}. Nothing was saved.")
            rows = [*map(_row, changed), *(services.Row(key, "", "") for key in gone)]
            services.enter_round(writer, rows)
        saved = f"Saved {len(rows)} result{pluralize(len(rows))}."
        messages.success(request, saved if rows else "Nothing was changed.")
        return visitor.url("enter", number)

    def page(refusal: Refused | None = None) -> HttpResponse:
        rows = [form for form in read() if not form.table.bar]
        template = "campaigns/results/enter.html"
        context = {
            "round": round_,
            "rows": rows,
            "is_complete": rows and all(f.table.standing and not f.table.open_report for f in rows),
            "following": visitor.campaign.rounds.filter(number__gt=number).first(),
        }
        return show(request, visitor, template, "rounds", refusal, **context)

    if request.method != "POST":
        return page()
    # Read before the lock is taken. Under it, each row's stamp is checked against its table.
    forms = read()
    changed = [form for form in forms if form.is_bound]
    lay_out_ahead(visitor.campaign, [form.table for form in changed if form.is_valid()])
    return attempt(request, write, page)


def _row(form: RowForm) -> services.Row:
    data, key = form.cleaned_data, form.table.fixture.public_id
    return services.Row(key, form.seen, data["winner"], data["scores"], data["reason"])


def _write(
    request: HttpRequest,
    visitor: Visitor,
    fixture_id: str,
    door: Callable[..., AbstractContextManager[Writer]],
    send: Callable[[Writer, Fixture], None],
) -> HttpResponse:
    def write() -> str:
        with door(visitor.campaign, visitor.actor) as writer:
            send(writer, writer.fixture(fixture_id))
        return visitor.url("table", fixture_id)

    return attempt(request, write, lambda refusal: _page(request, visitor, fixture_id, refusal))


def _table(visitor: Visitor, fixture_id: str) -> Table:
    for found in tables_in(visitor.campaign.fixtures.filter(public_id=fixture_id)):
        return found
    raise Http404


def _form(kind: type[ResultForm], sent: QueryDict, table: Table, ruins: Ruins) -> ResultForm:
    said, prefix = table.latest_claim, "ruling" if kind is RulingForm else "report"
    keys = ("winner", "score_a", "score_b") if said else ()
    return kind(
        sent if sent.get("form") == prefix else None,
        names=table.names,
        ruins=ruins.titles,
        initial={key: getattr(said, key) for key in keys} | {"fallen": fallen_at(table)},
        auto_id=f"{prefix}-%s",
    )


def _typed(
    kind: type[ResultForm], request: HttpRequest, visitor: Visitor, fixture_id: str
) -> dict[str, Any]:
    found = _table(visitor, fixture_id)
    ruins = ruins_at(found)
    data = cleaned(kind(request.POST, names=found.names, ruins=ruins.titles))
    data["fallen"] += ruins.unoffered(fallen_at(found))
    wanted = {key: data[key] for key in data.keys() & {"winner", "scores", "fallen", "reason"}}
    return {"seen": request.POST.get("seen", ""), **wanted}


def _battle_url(battle: Battle, visitor: Visitor) -> str:
    """Only those who sit in a battle learn its own key."""
    key = battle.public_id if held_seats(battle, visitor.player) else battle.watch_token
    return reverse("battles:battle", args=[key])


def _page(
    request: HttpRequest, visitor: Visitor, fixture_id: str, refusal: Refused | None = None
) -> HttpResponse:
    found = _table(visitor, fixture_id)
    fixture, stakes = found.fixture, stakes_of(found)
    theatre, battle = theatres().get(fixture.theatre), fixture.battle
    letter, said = found.letter_of(visitor.player), found.open_report
    is_open = visitor.is_insider and not (found.bar or visitor.campaign.ended)
    # Only those who can give a result need a map that has not been laid yet.
    ruins = ruins_at(found) if battle or (is_open and (letter or visitor.is_organiser)) else Ruins()
    shown = [(each, found.words(each), ruins.named(each.fallen)) for each in found.results]
    current = [each for each in shown if each[0] in (found.standing, said)]
    mission = (battle.mission if battle else "") or fixture.mission
    context = {
        "table": found,
        "fixture": fixture,
        "stakes": stakes,
        "ruins": ruins,
        "theatre": theatre,
        "mission": theatre.missions().get(mission, "") if theatre else "",
        "points_limit": (battle and battle.points_limit) or fixture.round.points_limit,
        "sides": [(each, [e for e in found.entrants if e.letter == each]) for each in LETTERS],
        "current": current,
        "earlier": [each for each in shown[::-1] if each not in current],
        "answerers": found.name(enemy(said.reported_by)) if said else "",
        "plays": is_open and letter,
        "can_answer": not found.bar and letter and said and said.reported_by != letter,
        "can_rule": is_open and visitor.is_organiser,
        "stand_in": is_open and not found.standing and stand_in_of(fixture, visitor.member),
        "battle_url": battle and _battle_url(battle, visitor),
        "report_form": _form(ResultForm, request.POST, found, ruins),
        "ruling_form": _form(RulingForm, request.POST, found, ruins),
        "dispute_form": DisputeForm(request.POST if "objection" in request.POST else None),
        "doing": request.POST.get("do", ""),
        "why": request.POST.get("why", ""),
        "reason_length": REASON_LENGTH,
    }
    return show(request, visitor, "campaigns/results/table.html", "rounds", refusal, **context)
