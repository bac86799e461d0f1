"""Challenges, and their cap."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.campaigns.test_pairing import Night


@pytest.fixture
def ladder(owner, opponent, stranger):
    return Night(owner, players=[opponent.player, stranger.player], names=2, challenge_cap=1)


def challenge(ladder, client, at, number=1):
    return client.post(ladder.url("challenge", number), {"opponent": ladder.members[at].pk})


def answer(ladder, client, do):
    url = ladder.url("answer-challenge", ladder.campaign.fixtures.last().public_id)
    return client.post(url, {"do": do}, follow=True).text


def test_only_the_challenged_accepts_and_it_becomes_a_table(ladder, opponent, stranger):
    challenge(ladder, opponent, 1)
    assert not ladder.tables()
    assert "Only Stranger" in answer(ladder, opponent, "accept")
    assert "Only Opponent" in answer(ladder, stranger, "withdraw")
    assert "Your table" in answer(ladder, stranger, "accept")
    (table,) = ladder.tables()
    assert (table.number, table.is_challenge, bool(table.mission)) == (1, True, True)
    assert "answered already" in answer(ladder, opponent, "withdraw")
    assert "between its own players" in ladder.swap(table.fixture, 0, None, 2).text
    ladder.pair()
    assert sorted(map(sorted, ladder.seats())) == [[0, 1], [0, 3], [1, 2]]


def test_the_cap_holds_for_both_until_a_challenge_is_let_go(ladder, owner, opponent, stranger):
    challenge(ladder, opponent, 2)
    assert "You have no challenge left" in challenge(ladder, opponent, 3).text
    assert "Example 1 has no challenge left" in challenge(ladder, stranger, 2).text
    answer(ladder, opponent, "withdraw")
    assert challenge(ladder, stranger, 2).status_code == 302
    answer(ladder, owner, "decline")
    assert not ladder.campaign.fixtures.exists()


def test_challenges_that_cannot_be(ladder, owner, opponent, stranger):
    assert challenge(ladder, opponent, 0).status_code == 422
    assert "current round" in challenge(ladder, opponent, 1, number=2).text
    assert "Only a player" in challenge(ladder, owner, 1).text
    challenge(ladder, opponent, 1)
    ladder.campaign.members.filter(player=opponent.player).update(dropped=True)
    assert "has dropped out" in answer(ladder, stranger, "accept")
    ladder.campaign.challenge_cap = 0
    ladder.campaign.save()
    assert "has no challenges" in challenge(ladder, stranger, 2).text


@pytest.mark.django_db(transaction=True)
def test_two_challenges_at_once_keep_the_cap(ladder, opponent, stranger):
    start = Barrier(2)

    def send(client):
        start.wait(10)
        try:
            return challenge(ladder, client, 2).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, (opponent, stranger))) == [302, 422]
    assert ladder.campaign.fixtures.count() == 1
