import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.battles.tabletop import Seat, field, join, open_battle, text_of


def confirm(seat):
    return seat.post("answer-result", result=seat.view.last_report.id)


def test_one_side_reports_and_the_other_confirms(a, b):
    a.report("A", score_a="7", score_b="0", notes="Close <b>thing</b>")
    assert confirm(a).status_code == 422
    assert "Close <b>thing</b>" in text_of(b.get("result"))
    confirm(b)
    result = a.view.result
    assert (result.winner.letter, result.scores, result.status) == ("A", (7, 0), "confirmed")


def test_a_dispute_is_shown_and_a_correction_keeps_the_first_report(a, b):
    a.report("A")
    first = a.view.result.id
    b.post("answer-result", result=first, objection="It was a draw")
    assert "It was a draw" in text_of(a.get("result"))
    a.report("draw")
    assert b.post("answer-result", result=first).status_code == 409
    confirm(b)
    assert [result.status for result in a.view.results] == ["disputed", "confirmed"]
    assert a.view.result.winner is None


def test_two_reports_at_once_do_not_overwrite_each_other(a, b):
    replaces = field(b.get("result"), "replaces")
    a.report("A")
    conflict = b.post("report", replaces=replaces, winner="B", notes="My notes")
    assert conflict.status_code == 409
    assert "My notes" in text_of(conflict)
    assert len(a.view.results) == 1


@pytest.mark.parametrize("bad", [{"score_a": "3"}, {"score_a": "-1", "score_b": "2"}])
def test_bad_scores_keep_the_notes(a, bad):
    response = a.report("A", notes="Worth keeping", **bad)
    assert response.status_code == 422
    assert "Worth keeping" in text_of(response)
    assert a.view.result is None


def test_a_confirmed_result_closes_the_set_up(a, b):
    a.report("B")
    confirm(b)
    assert a.edit(edit="add", pick="x", slug="demolition").status_code == 422
    assert a.change_terms(density="ash").status_code == 422
    assert a.post("reissue", mode="solo").status_code == 422


def test_a_confirmed_result_stands_until_its_correction_is_confirmed(a, b):
    a.report("A")
    confirm(b)
    b.report("B")
    a.post("answer-result", result=a.view.last_report.id, objection="No")
    assert "Owner wins" in text_of(a.get())
    [row] = a.client.get(reverse("battles:list"), {"outcome": "won"}).context["rows"]
    assert row.outcome == "Won"
    confirm(a)
    assert a.view.result.winner.letter == "B"


def test_a_player_alone_records_a_result_at_once(owner):
    a = open_battle(owner, mode="solo")
    a.report("B")
    assert a.view.result.status == "confirmed"


def test_on_one_device_the_other_player_still_confirms(owner):
    a = open_battle(owner, mode="shared", opponent_name="Friend")
    a.report("A")
    assert "Confirm as Friend" in text_of(a.get("result"))
    confirm(Seat(owner, a.battle, "B"))
    assert a.view.is_closed


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ({}, ["Waiting", "Lost one", "Won one", "Fresh"]),
        ({"stage": "setting-up"}, ["Fresh"]),
        ({"stage": "ready"}, []),
        ({"stage": "reported"}, ["Waiting"]),
        ({"stage": "finished"}, ["Lost one", "Won one"]),
        ({"outcome": "won"}, ["Won one"]),
        ({"outcome": "lost"}, ["Lost one"]),
        ({"mission": "the-gauntlet"}, ["Fresh"]),
        ({"text": "gauntlet"}, ["Fresh"]),
        ({"text": "oppon", "stage": "reported"}, ["Waiting"]),
        ({"stage": "nonsense", "page": "99"}, ["Waiting", "Lost one", "Won one", "Fresh"]),
    ],
)
def test_the_list_filters(owner, opponent, stranger, query, titles):
    open_battle(stranger, name="Not mine")
    open_battle(owner, name="Fresh", mission="the-gauntlet")
    for name, winner in (("Won one", "B"), ("Lost one", "A"), ("Waiting", "B")):
        host = open_battle(opponent, name=name)
        me = join(host, owner)
        host.report(winner)
        if name != "Waiting":
            confirm(me)
    rows = owner.get(reverse("battles:list"), query).context["rows"]
    assert [row.title for row in rows] == titles


def test_a_longer_list_takes_no_more_queries(owner, django_assert_num_queries):
    open_battle(owner)
    with CaptureQueriesContext(connection) as few:
        owner.get(reverse("battles:list"))
    count = len(few)
    for _ in range(5):
        open_battle(owner, mode="solo").report("A")
    with django_assert_num_queries(count):
        owner.get(reverse("battles:list"))
