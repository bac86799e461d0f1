"""The fold and the tie-breaks, with no database."""

import datetime
import itertools
import random

import pytest

from battles.campaigns.rules.facts import Award, Facts, Handover, Outcome, Scoring
from battles.campaigns.rules.standings import faction_standings, member_standings
from battles.campaigns.rules.war import fold

RED, BLUE, GATE, SUMP = 1, 2, 10, 11
SCORING = Scoring(win=5, draw=3, loss=1, bye=4)
_clock = itertools.count(1)


def place(round):
    tick = next(_clock)
    return round, datetime.datetime.fromtimestamp(tick, datetime.UTC), tick


def side(members):
    """Odd members are Red and even ones Blue, unless given as (member, faction)."""
    listed = members if isinstance(members, list) else [members]
    return tuple(each if isinstance(each, tuple) else (each, 2 - each % 2) for each in listed)


def game(a, b, winner, *, round=1, kind="played", district=None, fallen=()):
    at = place(round)
    return Outcome(at, at[2], kind, side(a), side(b), winner, district, at[2], fallen)


def war(*events, until=None):
    members = (1, 2, 3, 4, 5, 6)
    return fold(Facts(SCORING, members, (RED, BLUE), {GATE: RED, SUMP: None}, events), until)


def points(records):
    return {key: record.points for key, record in records.items() if record.points}


def ranks(state):
    return {each.id: each.rank for each in member_standings(state)}


@pytest.mark.parametrize(
    ("winner", "scored"), [("A", {1: 5, 2: 1}), ("B", {1: 1, 2: 5}), ("draw", {1: 3, 2: 3})]
)
def test_a_game_scores_for_its_players_and_their_factions(winner, scored):
    state = war(game(1, 2, winner))
    assert points(state.members) == points(state.factions) == scored


def test_a_game_within_a_faction_scores_only_for_its_players():
    state = war(game(2, 4, "A", district=GATE))
    assert (points(state.members), points(state.factions)) == ({2: 5, 4: 1}, {})
    assert state.districts[GATE].holder == RED
    assert len(state.districts[GATE].battles) == 1


def test_doubles_give_every_player_the_result_and_a_faction_one():
    state = war(game([1, 3], [2, 4], "B", district=GATE))
    assert points(state.members) == {1: 1, 3: 1, 2: 5, 4: 5}
    assert points(state.factions) == {RED: 1, BLUE: 5}
    assert state.members[1].opponents == [2, 4]
    assert state.districts[GATE].holder == BLUE


def test_a_mixed_team_wins_for_no_faction():
    state = war(game([1, 2], [4, 6], "A", district=SUMP))
    assert (points(state.factions), state.districts[SUMP].holder) == ({}, None)


def test_a_bye_scores_but_is_no_win_and_no_game():
    state = war(game(1, [], "", kind="bye"))
    record = state.members[1]
    assert (record.points, record.byes, record.won, record.games) == (4, 1, 0, 0)
    assert points(state.factions) == {}


@pytest.mark.parametrize(("winner", "scored"), [("B", {1: 1, 2: 5}), ("", {1: 1, 2: 1})])
def test_a_forfeit_scores_but_moves_nothing_and_adds_no_opponent(winner, scored):
    state = war(game(1, 2, winner, kind="forfeit", district=GATE))
    assert points(state.members) == scored
    assert state.members[2].opponents == state.districts[GATE].battles == []
    assert state.districts[GATE].holder == RED


def test_changing_sides_leaves_earlier_points_with_the_earlier_faction():
    state = war(game(1, 2, "A"), game((1, BLUE), 3, "draw", round=2))
    assert state.members[1].points == 8
    assert points(state.factions) == {RED: 5 + 3, BLUE: 1 + 3}


def test_only_a_change_of_holder_is_a_capture():
    games = [game(1, 2, winner, district=GATE) for winner in ("A", "draw", "B")]
    state = war(*games, unheld := game(1, 2, "A", district=SUMP))
    assert state.captures == {games[2].fixture: (RED, BLUE), unheld.fixture: (None, RED)}


def test_a_late_result_counts_in_its_own_round():
    second = game(1, 2, "A", round=2, district=GATE, fallen=("tower",))
    late = game(3, 4, "B", round=1, district=GATE, fallen=("wall",))
    state = war(second, late)
    assert [state.scene(number).holders[GATE] for number in range(4)] == [RED, BLUE, RED, RED]
    assert state.districts[GATE].fallen == {"tower", "wall"}
    assert points(war(second, late, until=1).members) == {3: 1, 4: 5}


def test_awards_and_handovers_count_from_their_round():
    events = Award(place(1), 1, None, -2), Award(place(2), None, BLUE, 7)
    events += (Handover(place(2), GATE, None),)
    assert (points(war(*events).members), points(war(*events).factions)) == ({1: -2}, {BLUE: 7})
    assert war(*events).districts[GATE].holder is None
    assert war(*events, until=1).districts[GATE].holder == RED
    assert war(*events, until=1).factions[BLUE].points == 0


def test_wins_break_a_tie_on_points():
    state = war(game(1, 2, "A"), game(3, 4, "draw"), Award(place(1), 3, None, 2))
    assert state.members[1].points == state.members[3].points
    assert (ranks(state)[1], ranks(state)[3]) == (1, 2)


def test_stronger_opponents_break_a_tie_on_wins():
    state = war(game(1, 2, "A"), game(3, 4, "A"), Award(place(1), 4, None, 1))
    assert (ranks(state)[3], ranks(state)[1]) == (1, 2)


def test_those_whom_nothing_separates_share_a_rank():
    assert ranks(war(game(1, 2, "A"), game(3, 4, "A"))) == {1: 1, 3: 1, 2: 3, 4: 3, 5: 5, 6: 5}


def test_factions_rank_by_districts_before_points():
    state = war(game(1, 2, "B"), game(3, 4, "B"))
    assert [each.id for each in faction_standings(state)] == [RED, BLUE]
    state = war(game(1, 2, "B", district=SUMP))
    assert [each.id for each in faction_standings(state)] == [BLUE, RED]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_in_which_facts_are_read_changes_nothing(seed):
    dice = random.Random(seed)
    events = [
        game(
            *dice.sample(range(1, 7), 2),
            dice.choice(("A", "B", "draw")),
            round=dice.randint(1, 4),
            district=dice.choice((GATE, SUMP)),
        )
        for _ in range(30)
    ]
    assert war(*events) == war(*dice.sample(events, len(events)))
