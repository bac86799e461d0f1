"""Opens a Zone Mortalis battle through its real route."""

from django.urls import reverse

from battles.models import Battle
from tests.battles.tabletop import Seat, text_of

TERMS = {
    "mission": "terminal-control",
    "configuration": "later",
    "top_side": "A",
    "points_limit": "1500",
    "influx_die": "d5",
    "terminal_scoring": "controller",
}


def open_battle(client, **changes):
    """`changes` are the form's fields, and `mode`. Seat's `tap` and `play` work on the result."""
    response = client.post(reverse("zone_mortalis:new"), {**TERMS, "mode": "linked", **changes})
    assert response.status_code == 302, text_of(response)
    return Seat(client, Battle.objects.get(public_id=response.url.split("/")[2]), "A")
