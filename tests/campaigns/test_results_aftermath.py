"""Tables that go off the usual path: played again, stood in at, or outliving their campaign."""

import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from battles.campaigns.files.selectors import known_of
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Faction
from tests.battles.tabletop import Seat, text_of
from tests.campaigns.test_results import Club, seat_at


@pytest.fixture
def club(owner, opponent):
    return Club(owner, opponent)


def url(club, name, *args):
    return reverse(f"campaigns:{name}", args=[club.campaign.public_id, *args])


def arrange(club, do, **data):
    data |= {"do": do, "version": club.boss.table.fixture.version}
    assert club.organiser.post(club.boss.url("arrange"), data).status_code == 302


@pytest.mark.parametrize("do", ["replay", "cancel"])
def test_a_void_stays_on_record_when_its_table_moves_on(club, do):
    club.a.report("A")
    club.b.answer()
    club.boss.rule("void", "Wrong lists")
    arrange(club, do)
    if again := do == "replay":
        club.boss.give("B")
    assert club.points() == [0, 3 * again]
    chronicle = text_of(club.a.client.get(url(club, "chronicle")))
    assert "Wrong lists" in chronicle
    assert "No longer stands Owner beat Opponent" in chronicle
    assert "Void" in text_of(club.a.client.get(url(club, "player-record", club.members[0].pk)))
    fixtures = club.organiser.get(url(club, "export")).json()["fixtures"]
    kept = {each["state"]: [said["winner"] for said in each["results"]] for each in fixtures}
    assert kept == {"cancelled": ["A", "void"]} | ({"set": ["B"]} if again else {})
    rows = club.organiser.get(url(club, "export-table", "results")).text.splitlines()[1:]
    assert len(rows) == len(known_of(club.campaign).tables) == again


def test_a_member_sends_a_stand_in_from_outside_their_seat(club):
    arrange(club, "stand_in", member=club.members[0].pk, name="Example visitor")
    assert "Get a link for your stand-in" in club.a.page().text
    page = club.a.client.post(club.a.url("open"), follow=True)
    link = re.search(r'value="http://[^/]+([^"]+)" aria-label="Your stand-in', page.text)[1]
    assert link not in club.boss.page().text
    visitor = Seat(Client(), club.a.table.fixture.battle, "A")
    visitor.client.post(link, {"name": "Example visitor"})
    assert link not in club.a.page().text
    visitor.report("A")
    club.b.answer()
    assert club.points() == [3, 0]


def test_an_ended_campaigns_battle_takes_an_answer_but_no_new_report(club):
    a = seat_at(club.a, "A")
    a.report("A")
    club.organiser.post(url(club, "close"), {"do": "end"})
    assert "That is not right" in club.b.page().text
    club.b.answer()
    assert club.points() == [3, 0]
    correction = {"replaces": club.a.table.last.public_id, "winner": "draw"}
    assert "campaign has ended" in a.post("report", **correction).text
    club.organiser.post(url(club, "close"), {"do": "reopen"})
    assert a.post("report", **correction).status_code == 302


def test_a_ruin_that_fell_in_the_tracker_stays_fallen_when_the_result_is_typed(club):
    a, b = seat_at(club.a, "A"), seat_at(club.b, "B")
    a.commit()
    b.commit()
    a.play("start")
    a.play("collapse", turn=1, ruin=2)
    ruin, key = a.battle.pieces.get(kind="ruin", number=2).piece_id, club.fixture.public_id
    for desk in (club.a, club.boss):
        assert re.search(rf'value="{ruin}"[^>]* checked', desk.page().text)
    row = {f"{key}-seen": club.boss.table.stamp, f"{key}-winner": "A"}
    club.organiser.post(url(club, "enter", 1), row)
    assert war_of(club.campaign).districts[club.where.pk].fallen == {ruin}


def test_a_thirteenth_faction_has_the_firsts_colour():
    faction = Faction(name="Latecomers", position=12)
    assert 'faction-0"' in render_to_string("campaigns/faction.html", {"faction": faction})
