"""Making and answering a challenge."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.campaigns.access import Visitor, insider_page
from battles.campaigns.pages import act
from battles.campaigns.pairing import challenges
from battles.campaigns.pairing.forms import MembersForm, answers_of
from battles.campaigns.pairing.rounds import round_of
from battles.campaigns.pairing.views.rounds import CHALLENGE, active_members, show_round
from battles.campaigns.writing import taking_part
from hivewar_site.writes import Refused, write_once

ANSWERS = {
    "accept": (challenges.accept, "The challenge is accepted."),
    "decline": (challenges.decline, "The challenge is declined."),
    "withdraw": (challenges.withdraw, "The challenge is withdrawn."),
}


@require_POST
@insider_page
def offer(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    others = (member for member in active_members(visitor) if member != visitor.member)
    form = MembersForm(request.POST, others, **CHALLENGE)

    def write() -> str:
        opponent = answers_of(form)["opponent"]
        with taking_part(visitor.campaign, visitor.actor) as writer:
            challenges.challenge(writer, round_of(writer, number), opponent)
        messages.success(request, f"You have challenged {opponent}.")
        return visitor.url("round", number)

    try:
        return write_once(request, write)
    except Refused as refusal:
        return show_round(request, visitor, number, refusal, challenge=form)


@require_POST
@insider_page
def answer(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    def write() -> str:
        if (asked := request.POST.get("do", "")) not in ANSWERS:
            raise Refused("Accept, decline or withdraw the challenge.")
        service, done = ANSWERS[asked]
        with taking_part(visitor.campaign, visitor.actor) as writer:
            fixture = writer.fixture(fixture_id)
            service(writer, fixture)
        messages.success(request, done)
        return visitor.url("round", fixture.round.number)

    return act(request, write, visitor.url("rounds"))
