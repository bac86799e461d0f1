"""Ruins, buildings and obstacles in play, on the pure game."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from battles.theatres.hive_war.brief import Marker, Target
from battles.theatres.hive_war.play import effects, structures
from battles.theatres.hive_war.play.replay import REFEREE
from tests.battles.skirmish import CITY, Skirmish


@pytest.mark.parametrize(("size", "most"), [("small", 6), ("medium", 9), ("large", 12)])
def test_the_last_hull_point_collapses_a_ruin(size, most):
    play = Skirmish()
    play.do("size-ruin", ruin=3, size=f"{size}-ruin")
    play.do("damage", ruin=3, lost=most - 1)
    assert play.ruin(3).collapsed_in is None
    play.next_turn()
    play.do("damage", ruin=3, lost=most)
    assert play.ruin(3).collapsed_in == 2
    assert play.words.endswith("ruin 3 collapsed")
    assert play.game.history[1][3].collapsed_in is None
    assert play.refusal("damage", ruin=3, lost=1) == "Ruin 3 collapsed in turn 2."


def test_damage_is_a_total_and_can_go_back():
    play = Skirmish()
    for lost in (4, 4, 2):
        play.do("damage", ruin=1, lost=lost)
    assert play.ruin(1).damage == 2


def test_a_size_is_asked_for_and_counts_against_earlier_damage():
    play = Skirmish("siege-shells")
    assert "what size" in play.refusal("damage", ruin=3, lost=1)
    for number in range(1, 7):
        play.use("siege-shells", "shell-a-ruin", ruin=3, number=number)
    assert (play.ruin(3).damage, play.ruin(3).collapsed_in) == (6, None)
    play.do("size-ruin", ruin=3, size="small-ruin")
    assert play.ruin(3).collapsed_in == 1
    with pytest.raises(ValidationError):
        structures.SizeRuin(ruin=1, size="vast")


def test_the_map_gives_sizes():
    play = Skirmish(pieces=CITY)
    assert structures.hull_points(play.ruin(1)) == 9
    assert "The map gives" in play.refusal("size-ruin", ruin=1, size="small-ruin")


def test_the_set_up_leaves_ruins_dangerous_and_bombarded():
    targets = Target("collapsed-sector", (4,)), Target("preliminary-bombardment", (1, 3))
    play = Skirmish("collapsed-sector", "preliminary-bombardment", targets=targets)
    start = play.game.history[0].values()
    assert [(r.dangerous, r.damage) for r in start] == [(True, 1), (False, 0), (True, 1), (True, 0)]
    play.do("collapse", ruin=1)
    assert not play.state("preliminary-bombardment").is_gone
    play.do("collapse", ruin=3)
    assert play.state("preliminary-bombardment").is_gone


def test_an_open_target_can_be_named_late_and_counts_once():
    play = Skirmish("preliminary-bombardment")
    assert "at most 3" in play.refusal(
        "reveal", side="A", pick="preliminary-bombardment", ruins=(1, 2, 3, 4)
    )
    for _ in range(2):
        play.reveal("preliminary-bombardment", 2, 1)
    assert [ruin.damage for ruin in play.game.ruins.values()] == [1, 1, 0, 0]


def test_a_collapse_ends_what_depended_on_the_ruin():
    play = Skirmish(
        "fortified-position", "structural-charges", "collapsed-sector", "vantage-point",
        "ammo-cache", "snipers-nest",
        enemy=["command-bunker"],
        pieces=CITY,
        targets=(Target("collapsed-sector", (1,)), Target("structural-charges", (1,), shown=True)),
        markers=(
            Marker("vantage-point", 1, 11, 10, level=1),
            Marker("ammo-cache", 1, 9, 10),
            Marker("snipers-nest", 1, 30, 10, level=1),
        ),
    )  # fmt: skip
    play.reveal("fortified-position", 1)
    assert not effects.bunker_stands(play.game, "B")
    play.reveal("command-bunker", 1, side="B")
    assert [effects.bunker_stands(play.game, side) for side in "AB"] == [False, True]
    assert play.ruin(1).fortified
    play.next_turn()
    play.do("collapse", ruin=1)

    ruin = play.ruin(1)
    assert (ruin.fortified, ruin.dangerous, ruin.was) == (False, False, ("Fortified", "Dangerous"))
    assert not effects.bunker_stands(play.game, "B")
    kept = {pick.id for pick in play.game.picks("A") if not play.state(pick.id).is_gone}
    assert kept == {"ammo-cache", "snipers-nest"}
    assert "lost when ruin 1" in play.bars("structural-charges", "trigger-charges")
    before, after = (effects.as_played(play.game, turn) for turn in (1, 2))
    assert before.side("B").targets == (Target("command-bunker", (1,), shown=True),)
    assert len(before.side("A").markers) == 3
    assert {marker.pick for marker in after.side("A").markers} == kept
    assert after.side("A").targets == after.side("B").targets == ()


def test_a_secret_that_falls_changes_only_its_owners_map():
    play = Skirmish("power-node", "fortified-position", pieces=CITY, targets=(
        Target("power-node", (1,)), Target("fortified-position", (2,)),
    ))  # fmt: skip
    play.do("collapse", ruin=1)
    unseen = replace(play.brief.side("A"), targets=())
    theirs = REFEREE.replay(replace(play.brief, sides=(unseen, play.brief.side("B"))), play.entries)
    assert replace(theirs, brief=play.brief) == play.game
    assert [t.pick for t in effects.as_played(play.game, 1).side("A").targets] == [
        "fortified-position"
    ]


def test_states_can_be_marked_by_hand():
    play = Skirmish()
    play.do("mark-ruin", ruin=2, status="fortified")
    play.do("mark-ruin", ruin=2, status="dangerous")
    play.do("mark-ruin", ruin=2, status="fortified", on=False)
    assert (play.ruin(2).fortified, play.ruin(2).dangerous) == (False, True)


def test_the_collapse_roll_hurts_on_a_four():
    play = Skirmish()
    roll = {"ruin": 1, "models": 4, "dice": (3, 4, 6, 1)}
    assert "did not collapse" in play.refusal("collapse-roll", **roll)
    play.do("collapse", ruin=1)
    play.do("collapse-roll", **roll)
    assert play.words.endswith("4 models in ruin 1: 2 hurt")


def test_a_building_on_the_map_becomes_a_ruin_but_no_target():
    play = Skirmish("fuel-depot", pieces=CITY)
    play.next_turn()
    assert "no such intact building" in play.refusal("building-falls", piece="wire", ruin=3)
    assert "a ruin 2 already" in play.refusal("building-falls", piece="hab", ruin=2)
    play.do("building-falls", piece="hab", ruin=3)
    assert (play.ruin(3).size, play.ruin(3).damage) == ("large-ruin", 0)
    kinds = [effects.as_played(play.game, turn).pieces[2] for turn in (1, 2)]
    assert [(piece.kind, piece.number) for piece in kinds] == [("building", 0), ("ruin", 3)]
    assert "intact building" in play.refusal("reveal", side="A", pick="fuel-depot", ruins=(3,))


def test_a_building_without_a_map_needs_a_size():
    play = Skirmish()
    assert "what size" in play.refusal("building-falls", ruin=5)
    play.do("building-falls", ruin=5, size="medium-ruin")
    play.do("occupy", ruin=5, holder="B")
    assert structures.hull_points(play.ruin(5)) == 9


def test_obstacles_go_by_hand_or_to_engineers():
    play = Skirmish("combat-engineers", pieces=CITY)
    assert "no such obstacle" in play.refusal("remove-obstacle", piece="r1")
    play.use("combat-engineers", "clear-obstacle", 3, piece="wire")
    play.next_turn()
    play.use("combat-engineers", "clear-obstacle", 4, piece="wire")
    assert [len(effects.as_played(play.game, turn).pieces) for turn in (1, 2)] == [4, 3]
    assert "removed already" in play.refusal("remove-obstacle", piece="wire")
    play.do("remove-obstacle", piece="wire", turn=1)
    assert len(effects.as_played(play.game, 1).pieces) == 3


def test_a_mission_that_counts_no_ruins_can_still_name_and_count_them():
    play = Skirmish("command-bunker", mission="annihilation-protocol", ruins=0)
    play.reveal("command-bunker", 3)
    assert effects.bunker_stands(play.game, "A")
    play.do("count-ruins", ruins=5)
    play.do("collapse", ruin=3)
    assert (len(play.game.ruins), effects.bunker_stands(play.game, "A")) == (5, False)
    assert "numbered already" in Skirmish().refusal("count-ruins", ruins=2)
