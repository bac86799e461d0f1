"""Opening a table as a battle."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.access import held_seats
from battles.campaigns.access import Visitor, insider_page
from battles.campaigns.opening.services import battle_for
from battles.campaigns.opening.stand_ins import stand_in_of
from battles.campaigns.pages import act
from battles.campaigns.writing import taking_part
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited


@require_POST
@insider_page
@limited(allowances.BATTLES)
def open_table(request: HttpRequest, visitor: Visitor, fixture_id: str) -> HttpResponse:
    def write() -> str:
        with taking_part(visitor.campaign, visitor.actor) as writer:
            fixture = writer.fixture(fixture_id)
            battle = battle_for(writer, fixture, set_up=True)
        if stand_in_of(fixture, visitor.member):
            return visitor.url("table", fixture_id)
        key = battle.public_id if held_seats(battle, visitor.actor) else battle.watch_token
        return reverse("battles:battle", args=[key])

    return act(request, write, visitor.url("rounds"))
