from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.models import Battle, Result
from battles.reports.record import record_of
from tests.battles.tabletop import join, open_battle, text_of

URL = reverse("battles:record")


def played(client, *results, against=None, **terms):
    """Each result is a winner and a status."""
    a = open_battle(client, **terms)
    join(a, against)
    for winner, status in results:
        Result.objects.create(battle=a.battle, winner=winner, status=status, reported_by="A")
    return a


def figures(rows):
    return {row.name: tuple(row.counts[k] for k in ("won", "drawn", "lost")) for row in rows}


def test_only_standing_confirmed_results_count(owner, opponent, stranger, roster_of):
    first = played(owner, against=opponent)
    roster = roster_of(owner)
    first.post("bring", "A", roster=roster.public_id)
    Result.objects.create(battle=first.battle, winner="A", status="confirmed", reported_by="A")
    played(opponent, ("A", "confirmed"), against=owner, density="ash")
    played(owner, ("A", "confirmed"), ("draw", "confirmed"), mission="total-domination")
    played(owner, ("A", "confirmed"), ("B", "reported"))
    played(owner, ("abandoned", "confirmed"), against=opponent)
    played(owner, ("A", "disputed"), ("A", "lapsed"), ("A", "reported"))
    Battle.objects.filter(pk=played(owner, ("A", "confirmed")).battle.pk).update(example="demo")
    record = record_of(owner.player)
    assert record.overall.counts == {"won": 2, "drawn": 1, "lost": 1, "abandoned": 1}
    assert (record.overall.played, record.overall.win_rate) == (4, 50)
    assert {title: figures(rows) for title, rows in record.tables.items()} == {
        "mission": {"Street by Street": (2, 0, 1), "Total Domination": (0, 1, 0)},
        "density": {"Rubble": (2, 1, 0), "Ash": (0, 0, 1)},
        "roster": {roster.name: (1, 0, 0), "No army named": (1, 1, 1)},
        "opponent": {"Opponent": (1, 0, 1), "Guest": (1, 1, 0)},
    }
    assert "Won 2 Drawn 1 Lost 1 Win rate 50%" in text_of(owner.get(URL))
    assert "Won 1 Drawn 0 Lost 1" in text_of(opponent.get(URL))
    assert "No results yet" in text_of(stranger.get(URL))


def test_the_queries_do_not_grow(owner):
    counts = []
    for more in (1, 3):
        for _ in range(more):
            played(owner, ("A", "confirmed"))
        with CaptureQueriesContext(connection) as queries:
            owner.get(URL)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_abandoned_battles_alone_give_no_rate(owner):
    played(owner, ("abandoned", "confirmed"))
    words = text_of(owner.get(URL))
    assert "1 abandoned battle is counted apart" in words
    assert "Win rate" not in words


def test_it_is_linked_and_needs_a_player(a, anonymous):
    for page in (reverse("battles:list"), "/"):
        assert URL in a.client.get(page).content.decode()
    assert anonymous.get(URL).url.startswith(reverse("accounts:sign-in"))
