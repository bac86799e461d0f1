import re

import pytest
from django.test import Client
from django.urls import reverse

from battles.models import Battle
from hivewar_site.accounts.models import Player
from tests.battles.tabletop import Seat, join, open_battle, text_of, watch_url


def test_opening_an_invitation_claims_nothing(a, anonymous):
    assert "Owner challenges you" in text_of(anonymous.get(a.invitation()))
    assert a.view.side("B").player == ""


def test_a_guest_joins_with_a_name_alone(a):
    guest = join(a, name="Łucja 李")
    assert guest.picks_page().status_code == 200
    assert a.view.side("B").player == "Łucja 李"


def test_a_guest_must_give_a_name(a, anonymous):
    assert anonymous.post(a.invitation(), {"name": "  "}).status_code == 422
    assert a.view.side("B").player == ""


def test_an_invitation_works_once(a, anonymous):
    link = a.invitation()
    guest = join(a)
    players = Player.objects.count()
    assert anonymous.post(link, {"name": "Late"}).status_code == 410
    assert Player.objects.count() == players
    assert guest.client.get(link).url == a.url("battle")


def test_a_double_tap_on_join_seats_the_guest_once(a, anonymous):
    link = a.invitation()
    anonymous.get(link)
    twin = Client()
    twin.cookies.update(anonymous.cookies)
    for client in (anonymous, twin):
        assert client.post(link, {"name": "Guest", "write_key": "k"}).url == a.url("battle")
    assert Seat(twin, a.battle, "B").picks_page().status_code == 200


def test_the_host_cannot_take_their_own_invitation(a):
    response = a.client.post(a.invitation())
    assert response.status_code == 422
    assert "your own invitation" in text_of(response)


def test_a_guest_returns_by_a_link_that_only_they_are_shown(a):
    guest = join(a)
    link = re.search(r"/guest/[\w-]+/", guest.get().content.decode())[0]
    assert link not in a.get().content.decode()
    elsewhere = Client()
    elsewhere.post(link, {"choice": "continue"})
    assert Seat(elsewhere, a.battle, "B").picks_page().status_code == 200


def test_the_printed_code_leads_players_back_and_others_to_watch(a, anonymous):
    code = reverse("battles:watch", args=[a.battle.watch_token])
    assert a.client.get(code).url == a.url("battle")
    page = anonymous.get(code, follow=True).content.decode()
    assert a.battle.public_id not in page
    assert "/join/" not in page


@pytest.mark.parametrize("mode", ["linked", "shared", "solo"])
def test_reissuing_a_seat_clears_its_secrets_and_tells_both(a, b, mode):
    _, pick = b.pick("ammo-cache", "demolition")
    b.aim(pick, "3")
    b.commit()
    a.post("reissue", mode=mode)
    assert (b.side.stratagems, b.side.targets, b.side.committed) == ((), (), False)
    assert [pick.slug for pick in b.side.assets] == ["ammo-cache"]
    assert "reissued side B's seat" in text_of(a.get())
    assert b.picks_page().url == watch_url(b)
    assert "Your seat in this battle was reissued" in text_of(b.client.get(watch_url(b)))
    assert "Seat reissued" in text_of(b.client.get(reverse("battles:list")))


def test_a_seats_next_holder_cannot_read_its_secret_rolls(a, b):
    b.roll(b.pick("booby-traps")[0], 2)
    assert "Booby Traps" in text_of(b.get("log"))
    a.post("reissue", mode="linked")
    assert "Booby Traps" not in text_of(join(a).get("log"))


def test_a_reissued_invitation_replaces_the_old_one(a, anonymous):
    old = a.invitation()
    a.post("reissue", mode="linked")
    assert anonymous.post(old, {"name": "Guest"}).status_code == 404


def test_after_the_reveal_a_lost_guest_seat_keeps_what_is_known(a):
    guest = join(a)
    [pick] = guest.pick("demolition")
    guest.aim(pick, "3")
    a.commit()
    guest.commit()
    a.post("reissue", mode="linked")
    again = join(a)
    assert [pick.slug for pick in again.side.stratagems] == ["demolition"]
    assert again.side.targets == ()


@pytest.mark.usefixtures("revealed")
def test_reissuing_is_no_way_round_consent(a, b):
    assert a.post("reissue", mode="solo").status_code == 422
    assert b.picks_page().status_code == 200


@pytest.mark.parametrize("mode", ["solo", "shared"])
def test_the_host_cannot_take_over_a_guests_revealed_side(a, mode):
    guest = join(a)
    a.commit()
    guest.commit()
    assert a.post("reissue", mode=mode).status_code == 422
    a.post("reissue", mode="linked")
    assert a.post("reissue", mode=mode).status_code == 422
    assert a.post("leave").status_code == 422


def test_the_host_cannot_erase_a_reported_loss(a, b):
    b.report("B")
    for mode in ("solo", "linked"):
        assert a.post("reissue", mode=mode).status_code == 422
    assert a.post("leave").status_code == 422


def test_a_guests_seat_cannot_move_to_the_opponents_account(a):
    guest = join(a)
    link = re.search(r"/guest/[\w-]+/", guest.get().content.decode())[0]
    assert "Nothing was moved" in text_of(a.client.post(link, {"choice": "move"}))
    assert a.get("hive_war:picks", "B").status_code == 404


def test_only_the_host_reissues(a, b):
    a.pick("demolition")
    assert b.post("reissue", mode="solo").status_code == 422
    assert a.side.stratagems


def test_leaving_opens_the_seat_and_clears_its_secrets(a, b):
    b.pick("demolition")
    b.post("leave")
    assert join(a).side.stratagems == ()


def test_a_battle_can_be_deleted_until_someone_joins(a, owner, opponent):
    joined = open_battle(owner)
    join(joined, opponent)
    assert joined.post("leave").status_code == 422
    a.post("leave")
    assert list(Battle.objects.all()) == [joined.battle]


class TestOneDevice:
    @pytest.fixture
    def seats(self, owner):
        a = open_battle(owner, mode="shared", opponent_name="Friend")
        return a, Seat(owner, a.battle, "B")

    def test_a_sides_secrets_open_only_after_the_hand_over(self, seats):
        a, b = seats
        assert a.picks_page().url == a.url("hand-over", "A")
        a.take_device()
        a.pick("demolition")
        assert b.picks_page().url == a.url("hand-over", "B")
        assert b.get("own-sheet", "B", "private").url.startswith(a.url("hand-over", "B"))
        assert b.edit(edit="add", pick="x", slug="demolition").url == a.url("hand-over", "B")
        assert b.side.stratagems == ()

    @pytest.mark.parametrize("page", [["battle"], ["armies"], ["sheets"], ["hand-over", "B"]])
    def test_back_from_a_page_for_both_meets_the_hand_over(self, seats, page):
        a, _ = seats
        a.take_device()
        a.pick("demolition")
        assert "Demolition" not in text_of(a.get(*page))
        assert a.picks_page().url == a.url("hand-over", "A")

    def test_a_private_sheet_follows_the_hand_over(self, seats):
        _, b = seats
        hand_over = b.get("own-sheet", "B", "private", paper="letter").url
        assert b.client.post(hand_over).url == b.url("own-sheet", "B", "private") + "?paper=letter"

    def test_committing_passes_the_device_on(self, seats):
        a, b = seats
        a.take_device()
        assert a.commit().url == a.url("hand-over", "B")
        b.take_device()
        assert b.commit().url == a.url("battle")
        assert a.post("reopen").status_code == 422
        a.post("reopen", agreed="on")
        assert not a.view.revealed


def test_one_player_can_run_both_sides_openly(owner, anonymous):
    a = open_battle(owner, mode="solo", opponent_name="Absent friend")
    b = Seat(owner, a.battle, "B")
    b.pick("demolition")
    assert "Demolition" in text_of(a.get())
    assert "Demolition" not in text_of(anonymous.get(watch_url(a)))
    assert a.commit().url == b.url("hive_war:picks", "B")
    b.commit()
    assert "Demolition" in text_of(anonymous.get(watch_url(a)))
