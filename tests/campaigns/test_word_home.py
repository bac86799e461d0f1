import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from battles.campaigns.word.waiting import waiting_on
from battles.models import Battle
from tests.campaigns.club import campaign_of, table


@pytest.fixture
def club(stranger, owner, opponent):
    return campaign_of(stranger.player, players=[owner.player, opponent.player], names=2)


def report(fixture, status, **fields):
    if fixture.battle is None:
        host = fixture.campaign.organisers.get()
        fixture.battle = Battle.objects.create(
            theatre="hive-war", table_width=72, table_depth=48, host=host
        )
        fixture.save()
    fixture.battle.results.create(winner="A", reported_by="A", status=status, **fields)


def verbs(*clients):
    return [[call.verb for call in waiting_on(client.player)] for client in clients]


def test_with_no_campaign_there_is_a_way_to_start_one(owner):
    page = owner.get("/").text
    assert reverse("campaigns:new") in page
    assert "Waiting on you" not in page


def test_a_table_waits_on_each_person_in_turn(club, owner, opponent, stranger):
    everyone = (owner, opponent, stranger)
    assert verbs(*everyone) == [[], [], ["Pair"]]
    fixture = table(club, *club.members.all()[:2])
    assert verbs(*everyone) == [["Play"], ["Play"], []]
    assert "Your table against Opponent" in owner.get("/").text

    due = timezone.localtime() + datetime.timedelta(hours=48)
    report(fixture, "reported", confirms_at=due)
    assert verbs(*everyone) == [[], ["Confirm"], ["Pair"]]
    assert f"{due.day} {due:%b at %H:%M}" in opponent.get("/").text
    fixture.battle.results.update(status="disputed")
    assert verbs(*everyone) == [[], [], ["Settle", "Pair"]]
    report(fixture, "confirmed")
    assert verbs(owner, opponent) == [[], []]
    assert [call.title for call in waiting_on(stranger.player)] == ["Round 2 has no tables yet"]


def test_a_challenge_waits_only_on_the_challenged(club, owner, opponent):
    table(club, *club.members.all()[:2], kind="challenge", state="offered")
    assert verbs(owner, opponent) == [[], ["Answer"]]


def test_a_stand_in_is_called_in_the_members_place(club, owner, opponent):
    first, _, third, _ = club.members.all()
    table(club, first, third).entrants.filter(member=first).update(stand_in=opponent.player)
    assert verbs(owner, opponent) == [[], ["Play"]]


def test_a_round_whose_day_has_come_is_due_with_tables_unplayed(club, stranger):
    table(club, *club.members.all()[:2])
    club.rounds.filter(number=2).update(starts=timezone.localdate())
    assert verbs(stranger) == [["Pair"]]


def test_byes_forfeits_ladders_and_ended_campaigns_wait_on_nobody(club, owner, stranger):
    first, second = club.members.all()[:2]
    table(club, first)
    table(club, first, second, state="forfeited")
    table(club, first, second, state="cancelled")
    club.preset = "ladder"
    club.save()
    assert verbs(owner, stranger) == [[], []]
    table(club, first, second)
    club.preset, club.ended = "map", True
    club.save()
    assert verbs(owner, stranger) == [[], []]


def test_the_home_page_takes_no_more_queries_as_tables_pile_up(owner):
    counts = []
    for campaigns in (1, 4):
        for _ in range(campaigns):
            club = campaign_of(owner.player, players=[owner.player], names=3)
            me, *others = club.members.all()
            table(club, me, others[0])
            report(table(club, others[1], me), "reported")
            report(table(club, *others[1:]), "disputed")
        with CaptureQueriesContext(connection) as queries:
            page = owner.get("/").text
        counts.append(len(queries))
    assert page.count("A disputed result") == 5
    assert counts[0] == counts[1]
