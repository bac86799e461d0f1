"""A round's page, and the organiser's acts on the round as a whole."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from battles.campaigns.access import Visitor, campaign_page, organiser_page
from battles.campaigns.models import Member, Round
from battles.campaigns.pages import show
from battles.campaigns.pairing import changes, services
from battles.campaigns.pairing.forms import MembersForm, answers_of, numbers
from battles.campaigns.pairing.rounds import round_of
from battles.campaigns.pairing.stranded import stranded_in
from battles.campaigns.pairing.tables import Table, tables_of
from battles.campaigns.writing import Writer, current_round_number, organising
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once

NEW_TABLE = {"a": "Player", "b": "Against"}
CHALLENGE = {"opponent": "Opponent"}


@require_safe
@campaign_page
def current(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return show_round(request, visitor, current_round_number(visitor.campaign))


@require_safe
@campaign_page
def round_page(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    return show_round(request, visitor, number)


@require_POST
@organiser_page
@limited(allowances.PAIRINGS)
def pair(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    """Saves who is here, and pairs them unless only that was asked."""

    def write(writer: Writer) -> str:
        # Only those whom the form listed, so that someone who has just joined is not left out.
        absent = numbers(request.POST, "listed") - numbers(request.POST, "here")
        seen = max(numbers(request.POST, "version"), default=None)
        round = services.add_round(writer, number) if seen == 0 else round_of(writer, number, seen)
        services.mark_absent(writer, round, absent)
        if (asked := request.POST.get("do")) not in ("pair", "again"):
            return "Saved who is here."
        services.pair_round(writer, round, again=asked == "again")
        return f"{round} is paired."

    return _organise(request, visitor, number, write)


@require_POST
@organiser_page
@limited(allowances.PAIRINGS)
def pair_stranded(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    def write(writer: Writer) -> str:
        made = services.pair_stranded(
            writer, round_of(writer, number), numbers(request.POST, "who")
        )
        return f"New: {', '.join(changes.name_of(fixture) for fixture in made)}."

    return _organise(request, visitor, number, write)


@require_POST
@organiser_page
def add_table(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    form = MembersForm(request.POST, active_members(visitor), **NEW_TABLE)

    def write(writer: Writer) -> str:
        fixture = changes.add_table(writer, round_of(writer, number), **answers_of(form))
        return f"Added {changes.name_of(fixture)}."

    return _organise(request, visitor, number, write, new_table=form)


def _organise(
    request: HttpRequest,
    visitor: Visitor,
    number: int,
    write: Callable[[Writer], str],
    **forms: Any,
) -> HttpResponse:
    def locked() -> str:
        with organising(visitor.campaign, visitor.actor) as writer:
            messages.success(request, write(writer))
        return visitor.url("round", number)

    try:
        return write_once(request, locked)
    except Refused as refusal:
        return show_round(request, visitor, number, refusal, **forms)


def active_members(visitor: Visitor) -> list[Member]:
    members = visitor.campaign.members.filter(dropped=False).select_related("player", "faction")
    return sorted(members, key=lambda member: member.player.name.casefold())


def show_round(
    request: HttpRequest,
    visitor: Visitor,
    number: int,
    refusal: Refused | None = None,
    **forms: Any,
) -> HttpResponse:
    campaign = visitor.campaign
    rounds = list(campaign.rounds.all())
    organises = visitor.is_organiser and not campaign.ended
    if organises or not rounds:
        # Not stored until it is paired.
        following = rounds[-1].number + 1 if rounds else 1
        rounds.append(Round(campaign=campaign, number=following, version=0))
    round = next((each for each in rounds if each.number == number), None)
    if round is None:
        raise Http404
    everything = tables_of(campaign, round, offers=True) if round.pk else []
    tables = [table for table in everything if table.status != "offered"]
    player = visitor.player.pk if visitor.player else None
    members = active_members(visitor) if visitor.is_insider else []
    context = {
        "round": round,
        "rounds": rounds,
        "following": next((each for each in rounds if each.number > number), None),
        "own_tables": [table for table in tables if table.seats(player)],
        "other_tables": [table for table in tables if not table.seats(player)],
        "games": sum(not table.is_bye for table in tables),
        "outstanding": sum(table.is_outstanding for table in tables),
        "organises": organises,
        **_challenges(visitor, round, everything, members),
        **(_organiser(request, round, tables, members) if organises else {}),
        **forms,
    }
    return show(request, visitor, "campaigns/pairing/round.html", "rounds", refusal, **context)


def _challenges(
    visitor: Visitor, round: Round, tables: list[Table], members: list[Member]
) -> dict[str, Any]:
    campaign, me = visitor.campaign, visitor.member
    if campaign.ended:
        return {}
    own = [t for t in tables if me and t.is_challenge and me.pk in (p.member for p in t.places)]
    offers = [t for t in tables if t.status == "offered" and (visitor.is_organiser or t in own)]
    context: dict[str, Any] = {"offers": offers}
    may_challenge = campaign.challenge_cap and round.pk and not (me and me.dropped)
    if me and may_challenge and round.number == current_round_number(campaign):
        context["challenges_left"] = max(campaign.challenge_cap - len(own), 0)
        context["challenge"] = MembersForm(None, (m for m in members if m != me), **CHALLENGE)
    return context


def _organiser(
    request: HttpRequest, round: Round, tables: list[Table], members: list[Member]
) -> dict[str, Any]:
    absent = set(round.absent.values_list("pk", flat=True)) if round.pk else set()
    ticked = {member.pk for member in members} - absent
    is_ticking = "listed" in request.POST or "here" in request.GET
    if "listed" in request.POST:
        ticked = {each.pk for each in members if str(each.pk) in request.POST.getlist("here")}
    elif "here" in request.GET:
        ticked = {each.pk for each in members if request.GET["here"] == "all"}
    is_paired = any(not table.is_challenge for table in tables)
    stranded = stranded_in(round, members, absent, tables) if is_paired else []
    others = [each for each in stranded if not any(table.is_bye for table in each.tables)]
    return {
        "members": members,
        "ticked": ticked,
        "present": sum(member.pk not in absent for member in members),
        "is_ticking": is_ticking,
        "is_paired": is_paired,
        "stranded": stranded if others else [],
        "someone_waits": any(each.is_suggested for each in others),
        "new_table": MembersForm(None, members, **NEW_TABLE),
    }
