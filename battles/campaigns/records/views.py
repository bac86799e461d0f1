"""Standings, a player's games and the chronicle, with what organisers add to them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from battles.campaigns.access import Visitor, campaign_page, organiser_page
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Deed
from battles.campaigns.pages import act, show
from battles.campaigns.records import services
from battles.campaigns.records.chronicle import entries_of, with_stories
from battles.campaigns.records.forms import LOOK_AGAIN, AwardForm, PostForm
from battles.campaigns.records.games import Game, games_of
from battles.campaigns.records.standings import standings_of
from battles.campaigns.writing import current_round_number, organising
from battles.models import Seat, other
from hivewar_site.writes import Refused, Stale, write_once

PAGE = 30
FILTERS = {
    "battles": ("Battles", ("result", "correction", "void", "dispute", "forfeit", "bye")),
    "rulings": ("Rulings", ("correction", "void", "dispute", "points", "holder")),
    "posts": ("Posts", ("post",)),
}


@require_GET
@campaign_page
def standings(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    last = current_round_number(campaign)
    rounds = {str(each.number): each for each in campaign.rounds.filter(number__lte=last)}
    after = rounds.get(request.GET.get("round", ""))
    found = standings_of(campaign, war_of(campaign, after.number if after else None))
    return show(
        request,
        visitor,
        "campaigns/records/standings.html",
        "standings",
        standings=found,
        rounds=list(rounds.values()),
        after=after,
    )


@require_GET
@campaign_page
def player(request: HttpRequest, visitor: Visitor, member: int) -> HttpResponse:
    campaign = visitor.campaign
    rows = standings_of(campaign, war_of(campaign)).players
    if (row := next((each for each in rows if each.member == member), None)) is None:
        raise Http404
    games = games_of(campaign, member)
    fielded = Seat.objects.filter(
        battle__in=[game.battle for game in games if game.counts],
        roster__owner__memberships=member,
    )
    # By the name that it fought under: what its owner has done with it since is private.
    rosters = dict(fielded.values_list("roster__public_id", "army_name"))
    return show(
        request,
        visitor,
        "campaigns/records/player.html",
        "standings",
        row=row,
        players=len(rows),
        lines=[_line(game, member) for game in reversed(games)],
        awards=campaign.deeds.filter(kind=Deed.Kind.POINTS, member=member),
        rosters=rosters if visitor.is_insider else {},
    )


def _line(game: Game, member: int) -> dict[str, object]:
    letter, own = next(
        (letter, name)
        for letter, side in game.sides.items()
        for name in side
        if name.member == member
    )
    result = game.result if game.counts else None
    scores = (result.score_a, result.score_b)[:: 1 if letter == "A" else -1] if result else (None,)
    return {
        "game": game,
        "own": own,
        "outcome": game.outcome_for(letter),
        "scores": () if None in scores else scores,
        "partners": [name for name in game.sides[letter] if name != own],
        "opponents": game.sides[other(letter)],
    }


@require_http_methods(["GET", "POST"])
@organiser_page
def award(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign, refusal = visitor.campaign, None
    initial = {"round": current_round_number(campaign), "to": request.GET.get("to")}
    form = AwardForm(campaign, request.POST if request.method == "POST" else None, initial=initial)

    def write() -> str:
        if not form.is_valid():
            raise Refused(LOOK_AGAIN)
        answers = form.cleaned_data
        kind, key = answers["to"].split("-")
        with organising(campaign, visitor.actor) as turn:
            services.award_points(
                turn,
                points=answers["direction"] * answers["points"],
                reason=answers["reason"],
                round_number=answers["round"],
                member=int(key) if kind == "member" else None,
                faction=int(key) if kind == "faction" else None,
                with_faction=answers["with_faction"],
            )
        messages.success(request, "The points are counted, and the chronicle gives your reason.")
        return visitor.url("standings")

    if form.is_bound:
        try:
            return write_once(request, write)
        except Refused as error:
            refusal = error
    return show(request, visitor, "campaigns/records/award.html", "standings", refusal, form=form)


@require_GET
@campaign_page
def chronicle(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    entries = entries_of(campaign, war_of(campaign))
    only = request.GET.get("only", "")
    if only in FILTERS:
        entries = [entry for entry in entries if entry.kind in FILTERS[only][1]]
    page = Paginator(entries, PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        visitor,
        "campaigns/records/chronicle.html",
        "chronicle",
        page=page,
        entries=with_stories(campaign, list(page)),
        only=only if only in FILTERS else "",
        filters={slug: name for slug, (name, _) in FILTERS.items()},
    )


@require_http_methods(["GET", "POST"])
@organiser_page
def post(request: HttpRequest, visitor: Visitor, deed: int | None = None) -> HttpResponse:
    """Writes a new post, or edits one. A campaign that has ended can still have its last word."""
    posts = visitor.campaign.deeds.filter(kind=Deed.Kind.POST)
    template = "campaigns/records/post.html"
    if request.method == "GET":
        saved = None if deed is None else get_object_or_404(posts, pk=deed)
        initial = (
            {"title": saved.title, "text": saved.text, "seen": services.version_of(saved)}
            if saved
            else {}
        )
        form = PostForm(initial=initial)
        return show(request, visitor, template, "chronicle", form=form, post=saved)
    sent = request.POST.copy()
    # A browser counts a line break as one character, and sends two.
    sent["text"] = request.POST.get("text", "").replace("\r\n", "\n")
    form = PostForm(sent)

    def write() -> str:
        if not form.is_valid():
            raise Refused(LOOK_AGAIN)
        title, text, seen = (form.cleaned_data[name] for name in ("title", "text", "seen"))
        with organising(visitor.campaign, visitor.actor, even_ended=True) as turn:
            if deed is None:
                services.write_post(turn, title=title, text=text)
            else:
                services.edit_post(turn, deed=deed, seen=seen, title=title, text=text)
        messages.success(request, "Your post is in the chronicle.")
        return visitor.url("chronicle")

    try:
        return write_once(request, write)
    except Refused as refusal:
        saved = None if deed is None else posts.filter(pk=deed).first()
        if saved and isinstance(refusal, Stale):
            sent["seen"] = services.version_of(saved)
        form = PostForm(sent)
        return show(request, visitor, template, "chronicle", refusal, form=form, post=saved)


@require_POST
@organiser_page
def remove_post(request: HttpRequest, visitor: Visitor, deed: int) -> HttpResponse:
    def write() -> str:
        with organising(visitor.campaign, visitor.actor, even_ended=True) as turn:
            services.remove_post(turn, deed=deed)
        messages.success(request, "The post is removed.")
        return visitor.url("chronicle")

    return act(request, write, visitor.url("chronicle"))
