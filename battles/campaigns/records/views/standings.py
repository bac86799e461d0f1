"""The standings, one player's games, and an organiser's award of points."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods

from battles.campaigns.access import Visitor, campaign_page, organiser_page
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Deed
from battles.campaigns.pages import LOOK_AGAIN, posted, show
from battles.campaigns.records import services
from battles.campaigns.records.forms import AwardForm
from battles.campaigns.records.games import Game, games_of
from battles.campaigns.records.standings import standings_of
from battles.campaigns.writing import current_round_number, organising
from battles.models import Seat
from battles.play.game import enemy
from battles.views.pages import attempt
from hivewar_site.writes import Refused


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
        "opponents": game.sides[enemy(letter)],
    }


@require_http_methods(["GET", "POST"])
@organiser_page
def award(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    initial = {"round": current_round_number(campaign), "to": request.GET.get("to")}
    form = AwardForm(campaign, posted(request), initial=initial)

    def write() -> str:
        if not form.is_valid():
            raise Refused(LOOK_AGAIN)
        answers = form.cleaned_data
        kind, key = answers["to"].split("-")
        with organising(campaign, visitor.actor) as writer:
            services.award_points(
                writer,
                points=answers["direction"] * answers["points"],
                reason=answers["reason"],
                round_number=answers["round"],
                member=int(key) if kind == "member" else None,
                faction=int(key) if kind == "faction" else None,
                with_faction=answers["with_faction"],
            )
        messages.success(request, "The points are counted, and the chronicle gives your reason.")
        return visitor.url("standings")

    def page(refusal: Refused | None = None) -> HttpResponse:
        template = "campaigns/records/award.html"
        return show(request, visitor, template, "standings", refusal, form=form)

    return attempt(request, write, page) if form.is_bound else page()
