"""The tracker, the sheets and the example, through the real routes."""

import pytest
from django.test import Client
from django.urls import reverse

from battles.models import Battle
from battles.theatres.fortifications import demo
from battles.visibility import shared_and_own
from hivewar_site.accounts.models import Player
from tests.battles.tabletop import Seat, join, text_of
from tests.fortifications.planning import add
from tests.freeplay.tabletop import open_battle

SQUAD = "Hidden Sappers"
PLAY = "fortifications:play"


@pytest.fixture
def a(owner):
    return open_battle(owner, "fortifications")


@pytest.fixture
def b(a, opponent):
    guest = join(a, opponent)
    add(a, "concealed-bunker", bunkers=2, models=5, occupants=SQUAD)
    add(a, "razorwire")
    a.play("start")
    return guest


def printed(seat, kind):
    shared, own = shared_and_own(Battle.objects.get(pk=seat.battle.pk), seat.letter)
    return shared.theatre.sheet(kind, shared=shared, own=own, paper="a4").body


def test_bunkers_are_secret_until_their_owner_shows_them(a, b):
    def others_see():
        watching = Client().get(reverse(PLAY, args=[a.battle.watch_token]))
        return [SQUAD in text_of(page) for page in (b.get(PLAY), watching, b.get("log"))]

    assert SQUAD in text_of(a.get(PLAY))
    b.play("search", turn=1, structure=1, initiative=4, ran="true", dice=4)
    b.play("search", turn=1, structure=1, nth=2, initiative=4, dice=4)
    assert "to show the bunkers" in text_of(b.get(PLAY))
    assert b.tap("search", turn=1, structure=1, nth=3, initiative=4).status_code == 422
    assert b.tap("reveal", turn=1, structure=1, bunkers=1).status_code == 422
    assert others_see() == [False] * 3

    a.play("reveal", turn=1, structure=1)
    assert others_see() == [True] * 3
    b.play("condition", turn=1, structure=1, part="Bunker 2", to="destroyed")
    assert a.view.game.facts == b.view.game.facts


def test_the_defences_tab_tells_what_a_revealed_marker_hid(a, b):
    assert SQUAD not in text_of(b.get("fortifications:defences"))
    a.play("reveal", turn=1, structure=1)
    assert f"Revealed 2 bunkers · {SQUAD}" in text_of(b.get("fortifications:defences"))
    [marker] = [each for each in a.view.details.structures if each.number == 1]
    own = a.client.get(a.url("fortifications:marker", "A"), {"id": marker.id})
    assert "Your opponent has seen" in text_of(own)


def test_only_the_owners_private_pages_hold_the_bunkers(a, b):
    kinds = [offer.slug for offer in a.view.theatre.sheet_offers()]
    assert [kind for kind in kinds if SQUAD in printed(a, kind)] == ["private", "pack"]
    assert [kind for kind in kinds if SQUAD in printed(b, kind)] == []
    assert SQUAD not in printed(a, "pack").partition("data-private")[0]
    assert a.get("sheet", "private").status_code == 404


def test_two_phones_asking_for_one_roll_get_one(a, b):
    for seat in (a, b):
        seat.play("wire-test", turn=1, side="B", model="Nob", initiative=3)
    [roll] = [entry for entry in a.view.entries if entry.happening.KIND == "wire-test"]
    assert roll.by_app


def test_bad_taps_are_refused_and_words_stay_words(a, b):
    for kind, fields, words in (
        ("door", {"door": "9-door-1", "to": "open"}, "no such door"),
        ("tear-wire", {"structure": 1}, "no razorwire 1"),
        ("search", {"structure": 1, "initiative": 3, "dice": 7}, "cannot show 7"),
        ("out-of-wire", {"side": "A", "model": "Nob"}, "not caught"),
    ):
        assert words in str(a.tap(kind, turn=1, **fields).context["refusal"])
    a.play("damage", turn=1, structure=2, result="<i>Cut</i>")
    assert b"&lt;i&gt;Cut" in b.get(PLAY).content


def test_the_example_loads_once_with_every_tap_standing(owner):
    player = Player.objects.get()
    demo.load(player)
    demo.load(player)
    seat = Seat(owner, Battle.objects.get(), "A")
    assert (seat.view.game.turn, seat.view.game.flagged) == (2, {})
    assert "Nob" in text_of(seat.get(PLAY))
    assert "3 bunkers holding Example squad" in text_of(seat.get("story"))
    assert "Example weapon team" not in text_of(seat.get("story"))
