"""Opens a battle with no mission through its real route."""

from django import forms
from django.urls import reverse

from battles.freeplay.theatre import FreeTheatre
from battles.models import Battle
from battles.theatres.base import theatres
from tests.battles.tabletop import Seat, text_of

FREE = [slug for slug, each in theatres().items() if isinstance(each, FreeTheatre)]
OBJECTIVES = "Hold the bridge, 3\nHill 203"


def as_drawn(*drawn):
    """What forms send if nothing is touched."""
    values = {each.html_name: each for form in drawn for each in form}
    return {
        name: each.value()
        for name, each in values.items()
        if each.value() is not None
        and not each.field.disabled
        and (each.value() or not isinstance(each.field, forms.BooleanField))
    }


def post_new(client, theatre, **changes):
    url = reverse(f"{theatres()[theatre].namespace}:new")
    page = client.get(url).context
    usual = as_drawn(page["form"], page["switches"])
    return client.post(url, {**usual, "mode": "linked", "objectives": OBJECTIVES, **changes})


def open_battle(client, theatre, **changes):
    """`changes` are the form's fields, and `mode`. Seat's `tap` and `play` work on the result."""
    response = post_new(client, theatre, **changes)
    assert response.status_code == 302, text_of(response)
    return Seat(client, Battle.objects.get(public_id=response.url.split("/")[2]), "A")
