import re

import pytest
from django.test import Client

from battles.models import Battle
from battles.theatres.base import theatres
from hivewar_site.accounts.belongings import has_belongings
from hivewar_site.accounts.models import Player, SiteConfig
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.demo import load_demo
from rosters.builder.binding.imports import import_roster
from rosters.models import Roster
from tests.accounts.helpers import SIGN_IN, make_guest, sign_in, sign_up, signed_in_name


@pytest.fixture
def link(guest):
    """The link of a guest who has a roster and a battle."""
    import_roster(owner=guest.player, filename="list.txt", data=b"Line Squad - 120\n")
    keeper = theatres()["hive-war"].terms
    keeper.create(host=guest.player, terms=keeper.blank, mode="linked")
    return guest_return_path(guest.player)


def test_the_link_brings_a_guest_back_only_when_confirmed(guest, anonymous):
    link = guest_return_path(guest.player)
    assert "Continue as" in anonymous.get(link).text
    assert anonymous.get("/accounts/").status_code == 302
    anonymous.post(link, {"choice": "continue"})
    assert link in anonymous.get("/accounts/").text
    assert link in guest.get("/accounts/").text


def test_a_wrong_link_is_not_found(guest, anonymous, owner):
    for client in (anonymous, owner):
        assert client.post(f"/guest/{'A' * 22}/", {"choice": "continue"}).status_code == 404


def test_one_guest_is_warned_before_becoming_another(guest):
    other = make_guest("Someone else")
    assert "now plays as the guest" in guest.get(guest_return_path(other.player)).text


@pytest.mark.parametrize(
    ("address", "errand"),
    [
        ("/battles/new/hive-war/?roster=none", "set up a battle"),
        ("/campaigns/new/", "run a campaign"),
        ("/rosters/new/", "add a roster"),
    ],
)
def test_a_guest_is_told_what_takes_an_account_and_signs_up_on_the_way(guest, address, errand):
    page = guest.get(address, follow=True).text
    assert f"You need an account to {errand}." in page
    assert f"as <bdi>{guest.player.name}</bdi> comes with you" in page
    assert "Welcome back" not in page
    offer = re.search(r'href="(/accounts/sign-up/\?next=[^"]+)"', page)[1]
    assert sign_up(guest, "Mara", at=offer).url == address
    assert Player.objects.get(user__username="Mara") == guest.player


def test_a_guest_is_not_offered_a_sign_up_that_takes_an_invitation(guest):
    SiteConfig.write(invitation_only=True)
    page = guest.get("/battles/new/hive-war/", follow=True).text
    assert "This site is by invitation" in page
    assert "/accounts/sign-up/?next=" not in page


def test_a_guest_who_signs_up_keeps_their_player_and_the_link_dies(guest, link):
    elsewhere = Client()
    elsewhere.post(link, {"choice": "continue"})
    sign_up(guest, "Mara")
    assert Player.objects.get(user__username="Mara", name="Mara") == guest.player
    assert Client().get(link).status_code == 404
    assert elsewhere.get("/accounts/").status_code == 302


def test_a_guest_who_signs_in_is_asked_and_can_move_everything(guest, link, owner):
    load_demo(player=guest.player)
    rosters = set(Roster.objects.filter(owner=guest.player))
    battles = set(Battle.objects.filter(sides__seats__player=guest.player))
    assert rosters
    assert battles
    question = sign_in(guest, "Owner", at=f"{SIGN_IN}?next=/rules/").url
    assert "Move them to my account" in guest.get(question).text
    assert not has_belongings(owner.player)
    assert guest.post(question, {"choice": "move"}).url == "/rules/"
    assert set(Roster.objects.filter(owner=owner.player)) == rosters
    assert {owner.get(battle.get_absolute_url()).status_code for battle in battles} == {200}
    assert not Player.objects.filter(pk=guest.player.pk).exists()
    assert Client().get(link).status_code == 404


def test_a_guest_who_signs_in_can_leave_their_things(guest, link, owner):
    guest.post(sign_in(guest, "Owner").url, {"choice": "leave"})
    assert signed_in_name(guest) == "Owner"
    assert not has_belongings(owner.player)
    assert link not in guest.get("/accounts/").text
    assert Client().get(link).status_code == 200


def test_a_guest_with_nothing_is_not_asked(guest, owner):
    assert sign_in(guest, "Owner").url == "/"


def test_only_an_account_can_take_a_guests_things(guest, link, anonymous):
    for client in (anonymous, make_guest("Someone else")):
        client.post(link, {"choice": "move"})
    assert has_belongings(guest.player)


def test_a_clash_moves_nothing(guest, link, owner):
    Battle.objects.first().unseated.add(guest.player, owner.player)
    response = owner.post(link, {"choice": "move"})
    assert response.status_code == 422
    assert "Nothing was moved" in response.text
    assert not Roster.objects.filter(owner=owner.player).exists()


def test_playing_as_the_guest_signs_the_account_out(guest, owner):
    link = guest_return_path(guest.player)
    owner.post(link, {"choice": "continue"})
    assert not signed_in_name(owner)
    assert link in owner.get("/accounts/").text


def test_a_guest_can_leave_a_borrowed_browser(guest):
    guest.post("/accounts/sign-out/")
    assert guest.get("/accounts/").status_code == 302
