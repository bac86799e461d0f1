import random

import pytest

from battles.log import Entry, Undo
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.placing import is_legal_spot
from battles.theatres.zone_mortalis.brief import SideBrief
from battles.theatres.zone_mortalis.play import opening
from battles.theatres.zone_mortalis.play.replay import REFEREE
from tests.battles.scoring.games import NOON, army, unit
from tests.zone_mortalis.games import Table, brief_for

SWEEP, TERMINALS, INFLUX = "sector-sweep", "terminal-control", "signal-influx"
DOORS = tuple(Piece(f"d{n}", "door", 6 * n, 18, 2, 1, number=n) for n in (1, 2))


def worth(table, marker, turn, side=""):
    found = table.game.markers(turn, side)[marker - 1]
    return found.owner, found.value


def test_the_loser_of_each_roll_off_goes_first_unless_the_initiative_is_seized():
    table = Table(SWEEP).do("roll-off", about="reserves", dice=[1, 4])
    table.do("roll-off", about="deployment", dice=[3, 3, 5, 2])
    assert (opening.declares_first(table.game), table.game.order) == ("A", ("B", "A"))
    assert table.do("seize", dice=[5]).game.first == "B"
    assert table.do("seize", dice=[6]).game.first == "A"
    assert table.do("deployed-first", side="A").game.first == "B"
    assert "tie" in table.refusal("roll-off", about="reserves", dice=[2, 2])


def test_one_unit_must_deploy_and_a_flyer_never_does():
    units = army(unit("First"), unit("Second"), unit("Gunship", sub_types=("Flyer",)))
    table = Table(SWEEP, sides=(SideBrief("A", army=units), SideBrief("B")))
    table.do("in-reserve", side="A", unit="First")
    assert "at least one" in table.refusal("in-reserve", side="A", unit="Second")
    assert "Flyer" in table.refusal("in-reserve", side="A", unit="Gunship")
    table.do("reserve-roll", side="A", unit="First", dice=[2]).end()
    table.do("reserve-roll", side="A", unit="First", dice=[3]).end()
    assert "not in Reserve" in table.refusal("arrival", side="A", unit="First")


def test_each_side_scores_in_its_own_player_turn_and_control_is_not_carried_over():
    table = Table(SWEEP).do("deployed-first", side="B").hold("A", 1).hold("B", 1, 4)
    assert table.game.active == "B"
    assert table.do("end-player-turn").game.active == "A"
    assert table.end().game.active == "B"
    assert table.end().lines == [
        ("B", 1, 2, "Controls marker 1"),
        ("B", 1, 2, "Controls marker 4"),
        ("A", 1, 2, "Controls marker 1"),
    ]
    assert table.hold("B", 4, turn=1, held=False).score.totals == (2, 2)
    assert table.refusal("control", side="A", marker=5) == "There is no marker 5."


def test_interfacing_follows_the_order_of_play_and_not_of_the_taps():
    table = Table(TERMINALS).interface("B", 5).interface("A", 5)
    assert [worth(table, 5, 1, side) for side in "AB"] == [("A", 1), (None, 0)]
    assert table.score.totals == (1, 0)
    assert table.do("seize", dice=[6]).score.totals == (0, 1)


def test_a_player_turn_has_one_attempt_and_it_needs_control():
    table = Table(TERMINALS).interface("A", 1).interface("A", 1)
    assert worth(table, 1, 1) == ("A", 1)
    assert worth(table.interface("A", 1, "failed"), 1, 1) == (None, 0)
    assert worth(table.interface("A", 1).hold("A", 1, held=False), 1, 1) == (None, 0)
    assert "no Interfacing" in Table(SWEEP).refusal(
        "interface", side="A", marker=1, result="passed"
    )


@pytest.mark.parametrize(("switch", "captor"), [("controller", 3 + 2), ("owner", 0)])
def test_who_scores_an_enemy_terminal(switch, captor):
    table = Table(TERMINALS, switches={"terminal_scoring": switch})
    for _ in range(3):
        table.interface("A", 2).end()
    table.hold("B", 2).end().interface("B", 2)
    assert table.score.totals == (1 + 2 + 3, captor)
    assert table.lines[1][3] == "Controls marker 2, its own terminal, worth 2 after Interfacing"


def test_a_correction_to_an_early_check_runs_through_the_later_turns():
    table = Table(TERMINALS).interface("A", 1).end().interface("A", 1).end().hold("A", 1)
    assert table.score.totals == (1 + 2 + 2, 0)
    assert table.interface("A", 1, "failed", turn=1).score.totals == (0 + 1 + 1, 0)


def test_terminals_are_carried_in_from_paper():
    start = {"from_turn": 4, "vp_a": 7, "terminals": ["A2", "0", "0", "B3", "0"]}
    table = Table(TERMINALS, start=start).interface("A", 1).hold("B", 4)
    assert table.score.totals == (7 + 3, 3)
    assert "0 to 3" in table.refusal("start", **start | {"terminals": ["A4", *"0000"]})


@pytest.mark.parametrize(
    ("die", "points"),
    [("d5", [(12, 12), (24, 12), (12, 24)]), ("d3", [(24, 24), (36, 24), (24, 36)])],
)
def test_signals_pass_over_a_duplicate_and_last_one_turn(die, points):
    table = Table(INFLUX, switches={"influx_die": die})
    assert "share an intersection" in table.refusal("influx", dice=[2, 2, 2, 2, 3, 2])
    table.do("influx", dice=[2, 2, 2, 2, 3, 2, 2, 3]).end()
    assert [marker.point for marker in table.game.markers(1)] == points
    assert [marker.point for marker in table.game.markers(2)] == [None] * 3


def test_a_signal_moves_off_a_wall_and_in_from_the_edge():
    wall = Piece("w", "wall", 24, 24, 6, 2)
    table = Table(INFLUX, pieces=(wall,)).do("influx", dice=[3, 3, 1, 1, 2, 2])
    assert all(is_legal_spot(marker.point, [wall]) for marker in table.game.markers(1))


def test_crumbling_keeps_the_lower_x_and_a_one_adds_darkness():
    table = Table(INFLUX).do("crumble", sections=[2, 3, 4, 13], dice=[1, 2, 6, 1])
    sections = {each.number: (each.confined, each.dark) for each in table.game.sections(1)}
    assert [sections[n] for n in (2, 3, 4, 13, 5)] == [
        (6, True), (2, False), (6, False), (8, True), (6, False),
    ]  # fmt: skip
    assert "14, not 2" in table.refusal("crumble", dice=[1, 2])
    assert "once" in table.refusal("crumble", sections=[2, 2], dice=[1, 2])
    assert "no Crumbling" in Table(SWEEP).refusal("crumble", sections=[6], dice=[1])


def test_failed_power_darkens_a_section_for_one_battle_turn():
    table = Table(SWEEP).do("conduits", dice=[2, 1, 6, 3]).end()

    def dark(turn):
        return {each.number for each in table.game.sections(turn) if each.dark}

    assert (dark(1), dark(2)) == ({5, 7, 8, 9, 12}, {5, 8, 9, 12})
    assert "No Section" in Table(SWEEP, conduits=()).refusal("conduits")


def test_a_door_follows_the_order_of_play_and_is_finished_by_three_hull_points():
    table = Table(SWEEP, pieces=DOORS).do("door-damage", side="B", door=1, left=0)
    table.do("door-check", side="A", door=1, to="closed", passed=True)
    table.do("door-check", side="A", door=2, to="closed", passed=False)
    game = table.do("door-damage", side="A", door=2, left=1).end().game
    assert [game.doors_after(1, side)[1].state for side in "AB"] == ["closed", "destroyed"]
    assert (game.doors[2].state, game.doors[2].is_damaged) == ("open", True)
    assert "destroyed" in table.refusal("door-set", side="A", door=1, to="open")
    assert "was open" in table.refusal("door-check", side="A", door=2, to="open", passed=True)
    assert table.refusal("door-set", side="A", door=3, to="open") == "There is no door 3."


def test_doors_need_no_map():
    table = Table(SWEEP, start={"doors": 2}).do("door-set", side="A", door=7, to="closed")
    assert {n: door.state for n, door in table.game.doors.items()} == {
        1: "open", 2: "open", 7: "closed",
    }  # fmt: skip


def test_the_fifth_turn_ends_it_once_last_man_standing_is_answered():
    table = Table(SWEEP).do("secondary", side="A", objective="first-strike").end()
    assert "turn 1" in table.refusal("secondary", side="B", objective="first-strike")
    assert "not use Giant Killer" in table.refusal("secondary", side="B", objective="giant-killer")
    table.do("secondary", side="B", objective="slay-the-warlord").end(4)
    assert (table.score.winner, "Last Man Standing" in table.score.missing) == ("", True)
    assert table.do("more-standing", side="neither").score.winner == "draw"
    assert table.do("more-standing", side="B").score.totals == (2, 3)


@pytest.mark.parametrize("turn", [1, 5])
@pytest.mark.parametrize(("wiped_out", "totals"), [("A", (4, 3)), ("B", (7, 0)), ("AB", (4, 0))])
def test_sudden_death_keeps_what_was_scored(turn, wiped_out, totals):
    table = Table(SWEEP).end(turn - 1).hold("A", 1, 2).do("end-turn", wiped_out=wiped_out)
    assert (table.score.totals, table.score.winner, table.score.missing) == (totals, "A", "")


def test_conceding_overrules_the_points():
    table = Table(SWEEP).hold("A", 1).do("adjust", side="A", vp=-5, reason="Agreed")
    score = table.hold("A", 2).do("concede", side="B").score
    assert (score.totals, score.winner) == ((0, 0), "A")


def random_happening(chance, brief, turn):
    side, pick = chance.choice("AB"), chance.choice
    at_marker = {"side": side, "marker": chance.randint(1, 3)}
    at_door = {"side": side, "door": chance.randint(1, 2)}
    kind, fields = pick([
        *[("control", at_marker | {"held": chance.random() < 0.8})] * 3,
        *[("interface", at_marker | {"result": pick(["passed", "passed", "failed", "none"])})] * 3,
        ("door-check", at_door | {"to": pick(["open", "closed"]), "passed": pick([True, False])}),
        ("door-set", at_door | {"to": pick(["open", "closed"])}),
        ("door-damage", at_door | {"left": chance.randint(0, 3)}),
        ("secondary", {"side": side, "objective": "slay-the-warlord", "done": pick([True, False])}),
        ("adjust", {"side": side, "vp": chance.randint(-2, 2), "reason": pick("xy")}),
        ("influx", {}), ("conduits", {}), ("crumble", {}), ("seize", {}), ("end-player-turn", {}),
        ("end-turn", {}),
    ])  # fmt: skip
    model = REFEREE.happenings[kind]
    happening = model(turn=turn * model.IN_TURN, **fields).completed(brief)
    dice = []
    while faces := happening.next_die(dice):
        dice.append(chance.randint(1, faces))
    return happening.model_copy(update={"dice": tuple(dice)})


@pytest.mark.parametrize("mission", [SWEEP, TERMINALS, INFLUX])
@pytest.mark.parametrize("seed", range(4))
def test_a_replay_carried_on_equals_a_whole_one_and_leaves_the_last_alone(mission, seed):
    chance, brief = random.Random(seed), brief_for(mission, pieces=DOORS * (seed % 2))
    entries = [Entry("start", REFEREE.happenings["start"](), "A", "Someone", NOON)]
    game, carried_on = REFEREE.replay(brief, entries), 0
    for number in range(100):
        turn = game.turn if chance.random() < 0.9 else chance.randint(1, game.turn)
        happening = random_happening(chance, brief, turn)
        if chance.random() < 0.03 and len(entries) > 1:
            happening = Undo(entry=chance.choice(entries[1:]).id)
        entry = Entry(str(number), happening, "A", "Someone", NOON)
        quick, whole = REFEREE.extended(game, entry), REFEREE.replay(brief, [*entries, entry])
        if quick:
            carried_on += 1
            assert (quick, REFEREE.score(quick)) == (whole, REFEREE.score(whole))
            assert game == REFEREE.replay(brief, entries)
        if not whole.flagged:
            entries, game = [*entries, entry], quick or whole
    assert carried_on > 20
