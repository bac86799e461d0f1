"""What only one of the two databases would take as it comes."""

import secrets

import pytest
from django.urls import reverse

from battles.campaigns.models import Round
from battles.models import FrozenArmy
from hivewar_site.accounts.models import Player
from tests.accounts.helpers import SIGN_IN, sign_in
from tests.battles.tabletop import open_battle
from tests.campaigns.club import campaign_of
from tests.campaigns.organiser import url


def test_json_comes_back_as_it_was_written(db):
    document = {"zeal": 1.0, "pts": 1e16, "a": [-0.0, "\0"], "Ø": {"bb": None, "a": 10**30}}
    FrozenArmy.objects.create(document=document)
    FrozenArmy.objects.bulk_create([FrozenArmy(document=document), FrozenArmy(document=document)])
    assert [repr(each.document) for each in FrozenArmy.objects.all()] == [repr(document)] * 3


def test_no_column_is_narrower_on_one(owner):
    campaign = campaign_of(owner.player, rounds=0)
    values = {"number": 40_000, "name": "long " * 100, "points_limit": 2**40}
    Round.objects.create(campaign=campaign, **values)
    assert Round.objects.values(*values).get(number=40_000) == values


@pytest.mark.parametrize("odd", ["\0", "\ud83d"], ids=["nul", "surrogate"])
def test_unstorable_characters_are_marked_and_match_no_empty_token(db, odd):
    Player.objects.create(name=f"A{odd}B")
    Player.objects.bulk_create([Player(name=f"A{odd}B"), Player(name=f"A{odd}B")])
    assert [player.name for player in Player.objects.all()] == ["A\ufffdB"] * 3
    assert not Player.objects.filter(return_token=odd).exists()


def test_nul_in_an_address_a_header_or_a_form_breaks_nothing(owner, anonymous):
    seat = open_battle(owner)
    assert owner.get(reverse("battles:list"), {"text": "\0", "q": "\0"}).status_code == 200
    assert anonymous.get("/guest/%00/").status_code == 404
    assert seat.post("answer-result", result="\0").status_code == 409
    assert seat.post("bring", "A", army_name="A\0B").status_code == 302
    assert "\0" not in seat.view.side("A").army_name
    # As a header, since a patched Python puts no control character in a cookie jar.
    headers = {"User-Agent": "\0", "Cookie": r'sessionid="no-such\000session"'}
    refused = sign_in(anonymous, "Owner", "wrong", headers=headers)
    assert refused.wsgi_request.COOKIES["sessionid"] == "no-such\0session"
    assert refused.status_code == 422
    for name in ("Ow\0ner", secrets.token_hex(10_000)):
        assert anonymous.post(SIGN_IN, {"username": name, "password": "\0"}).status_code == 422


@pytest.mark.parametrize("number", [40_000, 2**31, 2**63, 10**40])
def test_a_huge_number_in_an_address_is_not_found(owner, number):
    campaign = campaign_of(owner.player)
    for name in ("place", "player-record", "edit-post", "district", "round", "enter"):
        assert owner.get(url(campaign, name, number)).status_code == 404, name
