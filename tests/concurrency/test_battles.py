from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from battles import visibility
from battles.models import Battle, Result
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import guest_return_path
from rosters.builder.binding.imports import import_roster
from tests.battles.tabletop import TERMS, Seat, field, join, text_of
from tests.concurrency.racing import another_tab, race, statuses, together


def elsewhere(seat):
    return Seat(another_tab(seat.client), seat.battle, seat.letter)


@pytest.fixture
def started(a, revealed):
    a.play("start", ruins=12)


def test_two_taps_both_count_and_one_outcome_counts_once(a, b, started):
    before = a.view
    occupy = [partial(seat.tap, "occupy", turn=1, holder=seat.letter) for seat in (a, b)]
    assert statuses(lambda: occupy[0](ruin=1), lambda: occupy[1](ruin=2)) == (200, 200)
    assert statuses(*(partial(seat.tap, "end-turn", turn=1) for seat in (a, b))) == (200, 200)
    after = a.view
    assert (len(after.entries), after.version) == (len(before.entries) + 3, before.version + 3)
    assert [ruin.holder for ruin in after.game.history[1].values()][:2] == ["A", "B"]
    assert after.game.turn == 2


def test_a_crowd_of_taps_loses_none(a, b, started):
    before = a.view
    phones = [elsewhere(seat) for seat in (a, b) * 6]
    taps = [
        partial(phone.tap, "occupy", turn=1, ruin=ruin, holder=phone.letter)
        for ruin, phone in enumerate(phones, 1)
    ]
    assert {response.status_code for response in together(*taps)} == {200}
    assert [ruin.holder for ruin in a.view.game.history[1].values()] == ["A", "B"] * 6
    assert a.view.version == before.version + 12


def test_the_same_form_twice_writes_once_and_both_get_its_answer(owner):
    form = {**TERMS, "mode": "linked", "write_key": "one"}
    tabs = (owner, another_tab(owner))
    first, second = race(*(partial(tab.post, reverse("hive_war:new"), form) for tab in tabs))
    assert first.url == second.url == Battle.objects.get().get_absolute_url()


def test_one_of_two_claims_gets_the_seat(a):
    link = a.invitation()
    first, second = race(*(partial(Client().post, link, {"name": name}) for name in ("Ash", "Bo")))
    assert (first.status_code, second.status_code) == (302, 410)
    assert a.view.side("B").player == "Ash"
    assert not Player.objects.filter(name="Bo").exists()


def test_two_commits_reveal_once(a, b):
    commits = [
        partial(seat.post, "hive_war:commit", seat.letter, seen=field(seat.picks_page(), "seen"))
        for seat in (a, b)
    ]
    assert statuses(*commits) == (302, 302)
    assert a.view.revealed
    assert a.battle.events.filter(kind="revealed").count() == 1


@pytest.mark.parametrize("commit_leads", [True, False])
def test_nobody_commits_to_picks_that_they_did_not_see(a, b, commit_leads):
    seen = a.picks_page().context["commit_version"]
    commit = partial(a.post, "hive_war:commit", "A", seen=seen)
    edit = partial(elsewhere(a).edit, edit="add", pick="late", slug="medicae-station")
    if commit_leads:
        assert statuses(commit, edit) == (302, 422)
    else:
        assert statuses(edit, commit) == (302, 409)
    assert a.view.side("A").committed is commit_leads
    assert bool(a.side.loadout.picks) is not commit_leads


def test_a_report_is_answered_once(a, b):
    a.report("A")
    answer = {"result": field(b.get("result"), "result")}
    confirmations = (partial(each.post, "answer-result", **answer) for each in (b, elsewhere(b)))
    assert statuses(*confirmations) == (302, 409)
    assert a.battle.results.get().status == Result.Status.CONFIRMED
    assert a.battle.events.filter(kind="confirmed").count() == 1


def test_the_second_of_two_reports_must_read_the_first(a, b):
    reports = (partial(seat.post, "report", replaces="", winner=seat.letter) for seat in (a, b))
    assert statuses(*reports) == (302, 409)
    assert a.battle.results.get().winner == "A"


def test_a_guest_who_moves_to_an_account_leaves_no_write_behind(a, opponent):
    guest = join(a)
    link = guest_return_path(Player.objects.get(name="Guest"))
    move = partial(opponent.post, link, {"choice": "move"})
    assert statuses(move, partial(guest.post, "bring", "B", army_name="Late")) == (302, 409)
    assert (a.view.side("B").player, a.view.side("B").army_name) == ("Opponent", "")


def test_a_page_is_drawn_while_an_army_is_replaced(a, b, monkeypatch):
    data = b"Line Squad - 120\n"
    roster = import_roster(owner=a.client.player, filename="list.txt", data=data)
    a.client.post(a.url("bring", "A"), {"roster": roster.public_id})
    # As a process would have read them that has never seen this army.
    earlier = [visibility._seats(a.battle.pk)]
    assert earlier[0][0].frozen_id
    a.post("bring", "A", army_name="Second thoughts")
    visibility.thaw.cache_clear()
    read = visibility._seats
    monkeypatch.setattr(visibility, "_seats", lambda key: earlier.pop() if earlier else read(key))
    assert "Second thoughts" in text_of(b.get("armies"))


def test_a_log_that_a_process_has_kept_follows_a_change_of_name(a, b):
    assert "Opponent joined" in text_of(a.get())
    Player.objects.filter(name="Opponent").update(name="Mara")
    assert "Mara joined" in text_of(a.get())
