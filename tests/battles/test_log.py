"""The log: counting once, correcting, undoing, and the course of a game."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.play.reserves import in_reserve
from battles.theatres.hive_war.play import opening
from rosters.builder.binding.imports import import_roster
from tests.battles.tabletop import field, join, open_battle, text_of


@pytest.fixture
def started(a, b):
    a.play("start", ruins=3)


def holders(seat, turn):
    return [ruin.holder for ruin in seat.view.game.history[turn].values()]


def last_id(seat):
    return seat.view.entries[-1].id


def play_turns(seat, *turns):
    for turn in turns:
        seat.play("end-turn", turn=turn)


@pytest.mark.usefixtures("started")
class TestInPlay:
    def test_the_same_outcome_from_both_phones_counts_once(self, a, b):
        before = len(a.view.entries)
        for seat in (a, b):
            seat.play("occupy", turn=1, ruin=2, holder="B")
            seat.play("end-turn", turn=1)
        assert len(a.view.entries) == before + 2
        assert a.view.game.turn == 2

    def test_a_tap_sent_again_after_its_undo_stays_undone(self, a, b):
        a.play("occupy", turn=1, ruin=1, holder="A", write_key="queued")
        b.play("undo", entry=last_id(a))
        a.play("occupy", turn=1, ruin=1, holder="A", write_key="queued")
        assert holders(a, 1) == ["empty"] * 3

    def test_an_earlier_turn_can_be_corrected(self, a):
        play_turns(a, 1, 2)
        a.play("occupy", turn=3, ruin=1, holder="B")
        a.play("occupy", turn=2, ruin=1, holder="A")
        assert [holders(a, turn)[0] for turn in (1, 2, 3)] == ["empty", "A", "B"]
        assert "This is turn 2" in text_of(a.get("hive_war:play", turn=2))

    def test_what_no_longer_applies_is_flagged_and_comes_back(self, a, b):
        play_turns(a, 1)
        end = last_id(a)
        a.play("occupy", turn=2, ruin=1, holder="A")
        b.play("undo", entry=end)
        assert list(a.view.game.flagged.values()) == ["The battle is still in turn 1."]
        page = text_of(a.get("log"))
        assert "Opponent undid: Owner ended turn 1." in page
        assert "flagged The battle is still in turn 1." in page
        a.post("undo", entry=end, undone="false")
        assert holders(a, 2)[0] == "A"

    @pytest.mark.parametrize(("die", "turn", "ending"), [(3, 4, "time"), (4, 5, "")])
    def test_random_game_length(self, a, die, turn, ending):
        play_turns(a, 1, 2, 3, 4)
        assert "roll of 4+, a chance of 1 in 2 (50%)" in text_of(a.get("hive_war:play"))
        a.play("length-roll", turn=4, dice=die)
        assert (a.view.game.turn, a.view.game.ending) == (turn, ending)

    def test_there_is_never_a_sixth_turn(self, a):
        play_turns(a, 1, 2, 3, 4)
        a.play("length-roll", turn=4, dice=6)
        play_turns(a, 5)
        assert a.view.game.ending == "time"
        assert a.tap("length-roll", turn=5, dice=6).status_code == 422

    def test_the_apps_first_roll_stands_and_an_undone_one_stays_in_view(self, a, b):
        play_turns(a, 1, 2, 3, 4)
        a.play("length-roll", turn=4)
        roll = last_id(a)
        b.play("length-roll", turn=4)
        assert last_id(a) == roll
        a.play("undo", entry=roll)
        a.play("length-roll", turn=4)
        assert "Roll set aside Owner rolled for game length" in text_of(b.get("hive_war:play"))

    def test_a_roll_stays_in_view_when_its_turn_is_undone_instead(self, a, b):
        play_turns(a, 1, 2, 3)
        third = last_id(a)
        a.play("length-roll", turn=4)
        a.play("undo", entry=third)
        assert "Roll set aside" in text_of(b.get("hive_war:play"))

    def test_a_correction_takes_the_place_of_a_roll_until_it_is_undone(self, a):
        play_turns(a, 1, 2, 3, 4)
        a.play("length-roll", turn=4, dice=2)
        a.play("length-roll", turn=4, dice=5)
        assert a.view.game.turn == 5
        a.play("undo", entry=last_id(a))
        assert a.view.game.ending == "time"

    def test_the_other_phones_end_of_turn_leaves_sudden_death_standing(self, a, b):
        a.play("end-turn", turn=1, wiped_out="B")
        b.play("end-turn", turn=1)
        assert a.view.game.ending == "sudden-death"
        b.play("end-turn", turn=1, nobody="true")
        assert (a.view.game.turn, a.view.game.ending) == (2, "")

    def test_sudden_death_ends_the_game_with_no_roll(self, a):
        play_turns(a, 1, 2, 3)
        a.play("end-turn", turn=4, wiped_out="B")
        assert a.view.game.ending == "sudden-death"
        assert a.tap("length-roll", turn=4, dice=6).status_code == 422

    @pytest.mark.parametrize(
        ("kind", "fields"),
        [
            ("nonsense", {}),
            ("note", {"text": "forged"}),
            ("undo", {"entry": "unknown"}),
            ("occupy", {"turn": 1, "ruin": 9, "holder": "A"}),
            ("occupy", {"turn": 1, "ruin": 1, "holder": "C"}),
            ("occupy", {"turn": 2, "ruin": 1, "holder": "A"}),
            ("occupy", {"ruin": 1, "holder": "A"}),
            ("end-turn", {"turn": "9" * 40}),
            ("seize", {"dice": 7}),
            ("in-reserve", {"side": "A", "unit": "a\x00b"}),
        ],
    )
    def test_nonsense_is_refused_and_logs_nothing(self, a, kind, fields):
        before = a.view.entries
        assert a.tap(kind, **fields).status_code == 422
        assert a.view.entries == before

    def test_play_freezes_the_set_up_until_both_agree(self, a, b):
        assert a.change_terms(mission="total-domination").status_code == 422
        assert a.edit(edit="add", pick="x", slug="ammo-cache").status_code == 422
        a.post("reopen", reason="Wrong mission")
        b.post("answer", seen=field(b.get(), "seen"), agree="")
        assert a.change_terms(mission="total-domination").status_code == 302

    def test_a_tap_works_as_a_plain_form_too(self, a):
        response = a.post("hive_war:tap", kind="end-turn", turn=1)
        assert response.url == a.url("hive_war:play")
        assert a.view.game.turn == 2

    def test_a_longer_log_takes_no_more_queries(self, a):
        counts = []
        for holder in "AB" * 10:
            with CaptureQueriesContext(connection) as queries:
                a.play("occupy", turn=1, ruin=1, holder=holder)
            counts.append(len(queries))
        assert counts[1] == counts[-1]


def test_a_mission_without_a_length_roll_ends_after_four_turns(owner):
    a = open_battle(owner, mission="the-vital-ground")
    a.play("start", ruins=3)
    play_turns(a, 1, 2, 3, 4)
    assert a.view.game.ending == "time"


def test_a_game_can_be_taken_up_from_paper(a):
    a.play("start", ruins=3, from_turn=3, vp_a=1)
    assert a.view.game.turn == 3
    assert a.tap("end-turn", turn=2).status_code == 422


@pytest.mark.parametrize(
    ("mission", "lacking", "enough"),
    [
        ("street-by-street", {}, {"ruins": 3}),
        ("desperate-defence", {"ruins": 3}, {"ruins": 3, "defender_ruins[]": [2, 3]}),
        ("the-gauntlet", {}, {"attacker_units": 5}),
    ],
)
def test_the_start_asks_what_the_mission_needs(owner, mission, lacking, enough):
    a = open_battle(owner, mission=mission, attacker="A")
    assert a.tap("start", **lacking).status_code == 422
    a.play("start", **enough)
    assert a.view.in_play


@pytest.mark.parametrize(("die", "nights"), [(1, [1]), (2, []), (5, []), (6, [5])])
def test_dusk_and_dawn(a, die, nights):
    a.play("dusk-and-dawn", dice=die)
    assert [turn for turn in range(1, 6) if opening.is_night(a.view.game, turn)] == nights


@pytest.mark.parametrize(("die", "first"), [(5, "B"), (6, "A")])
def test_the_attacker_goes_first_unless_seized(owner, die, first):
    a = open_battle(owner, mission="the-gauntlet", attacker="B")
    a.play("seize", dice=die)
    assert opening.first_player(a.view.game) == first


def test_reserves_come_on_a_three_and_the_gauntlets_defender_rolls_an_edge(owner, opponent):
    a = open_battle(owner, mission="the-gauntlet", attacker="A")
    b = join(a, opponent)
    b.play("in-reserve", side="B", unit="Outriders")
    a.play("start", attacker_units=4)
    b.play("reserve-roll", turn=1, side="B", unit="Outriders", dice=2)
    play_turns(a, 1)
    assert in_reserve(a.view.game, "B") == ["Outriders"]
    b.play("reserve-roll", turn=2, side="B", unit="Outriders", dice=3)
    b.play("edge-roll", turn=2, side="B", unit="Outriders", dice=4)
    assert in_reserve(a.view.game, "B") == []
    assert "Outriders Arrives Exit edge" in text_of(a.get("hive_war:play"))


def test_undoing_the_deployment_does_not_free_the_secrets(a):
    a.play("step", step=9)
    a.play("undo", entry=last_id(a))
    assert a.view.deployed


def test_like_units_are_told_apart_in_reserve(a):
    data = b"Line Squad - 120\nLine Squad - 150\n"
    roster = import_roster(owner=a.client.player, filename="list.txt", data=data)
    a.post("bring", "A", roster=roster.public_id)
    page = text_of(a.play("in-reserve", side="A", unit=a.side.army.units[1].id))
    assert "Line Squad (1) Line Squad (2)" in page
    assert "put Line Squad (2) in Reserve" in page
