import datetime
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from battles.freeplay.armies import check_army
from battles.freeplay.brief import FreeBrief, Objective
from battles.freeplay.forms import ObjectivesField
from battles.freeplay.play import FreeGame, FreeReferee, LastTurn, Scored
from battles.log import Entry
from battles.play.turns import Concede, EndTurn, Start
from battles.theatres.base import theatres
from rulesdata.army import Army, Detachment, Unit
from tests.freeplay.tabletop import FREE

NOON = datetime.datetime(2026, 1, 1, 12, tzinfo=datetime.UTC)
REFEREE = FreeReferee(FreeGame)


def played(*plays, turns=2):
    entries = [Entry(str(n), each, "A", "", NOON) for n, each in enumerate((Start(), *plays))]
    game = REFEREE.replay(FreeBrief(turns=turns, objectives=(Objective("Bridge", 3),)), entries)
    return game, REFEREE.score(game)


def vp(turn, side, points, reason="Bridge"):
    return Scored(turn=turn, side=side, reason=reason, vp=points)


def test_a_score_is_restated_within_a_turn_and_added_across_turns():
    game, score = played(
        vp(1, "A", 3),
        vp(1, "A", 6, "bridge"),
        EndTurn(turn=1),
        vp(2, "A", 3),
        vp(2, "B", 2, "Raid"),
    )
    assert (score.totals, score.winner) == ((9, 2), "")
    assert [each.name for each in game.objectives()] == ["Bridge", "Raid"]


def test_a_score_stops_at_nothing():
    assert played(vp(1, "A", -4), vp(1, "B", 1))[1].totals == (0, 1)


def test_the_game_ends_with_its_last_turn_and_can_take_one_more():
    ends = EndTurn(turn=1), EndTurn(turn=2)
    assert played(*ends)[1].winner == "draw"
    game, score = played(*ends, LastTurn(turn=2, last=3))
    assert (game.turn, score.winner) == (3, "")


def test_an_early_end_is_decided_on_points_and_a_concession_is_not():
    early = vp(1, "B", 3), LastTurn(turn=1, last=1), EndTurn(turn=1)
    assert played(*early, turns=5)[1].winner == "B"
    assert played(vp(1, "B", 3), Concede(turn=1, side="B"))[1].winner == "A"
    game, _ = played(EndTurn(turn=1), LastTurn(turn=2, last=1))
    assert list(game.flagged.values()) == ["The battle has already reached turn 2."]


def test_objectives_are_read_a_line_at_a_time_and_shown_as_they_read():
    field = ObjectivesField()
    read = field.clean("Hill 203\n\n Bridge, 3\nRelic (5 VP)\nLine: 2vp\nKill, maim")
    assert [(each.name, each.vp) for each in read] == [
        ("Hill 203", None), ("Bridge", 3), ("Relic", 5), ("Line", 2), ("Kill, maim", None),
    ]  # fmt: skip
    assert field.clean(field.prepare_value(read)) == read


@pytest.mark.parametrize(
    "typed",
    ["Bridge\nbridge, 2", "x" * 61, "Bridge, 1000", "Bridge, 0", "\n".join("abcdefghijklm")],
)
def test_bad_objectives_are_refused(typed):
    with pytest.raises(ValidationError):
        ObjectivesField().clean(typed)


def codes(theatre, game_id, limit=1000):
    own, giant = theatres()[theatre], Unit("1", "Giant", "Lord of War", Decimal(900))
    army = Army("Army", game_id, detachments=(Detachment("All", units=(giant,)),))
    return [each.code for each in check_army(army, limit, game=own.game, game_ids=own.game_ids)]


@pytest.mark.parametrize("theatre", FREE)
def test_only_a_roster_that_names_another_game_is_warned_of(theatre):
    assert codes(theatre, "") == []
    assert codes(theatre, "sys-9fe4-1dc3-b7c2-73cf") == ["other-game"]
    assert codes(theatre, "", limit=899) == ["points-limit"]
    for game_id, home in (
        ("975a-00f4-df37-b565", "hostile-battlefields"),
        ("sys-352e-adc2-7639-d610", "terrain-40k"),
    ):
        assert codes(theatre, game_id) == ([] if theatre == home else ["other-game"])
