"""The missions that are scored on ruins, and what any mission shares."""

import pytest

from battles.table.pieces import Piece
from battles.theatres.hive_war.deployment import zones_of
from battles.theatres.hive_war.play.occupation import occupier
from rulesdata.hive_war.loadout import Pick
from tests.battles.scoring.games import Table

BUNKER = {"stratagems": (Pick("bunker", "command-bunker"),)}
ARRAYS = {"assets": tuple(Pick(name, "strategic-cogitator-array") for name in ("one", "two"))}


def test_street_by_street_explains_each_point():
    table = Table("street-by-street").turns("AAA.", "AAB.", "ABx.", "BBA.")
    table.do("length-roll", dice=[4]).turns("AAAB")
    assert table.score.winner == ""
    assert "Last Man Standing" in table.score.missing
    table.do("more-standing", side="B")
    assert table.lines == [
        ("A", 2, 1, "Most ruins Occupied, 2 to 1"),
        ("B", 4, 1, "Most ruins Occupied, 2 to 1"),
        ("A", 5, 1, "Most ruins Occupied, 3 to 1"),
        ("A", None, 2, "Most ruins at the end, 3 to 1"),
        ("B", None, 2, "Last Man Standing"),
    ]
    assert (table.score.winner, table.score.verdict) == ("A", "4 to 3 on Victory Points.")


def test_a_turn_scores_only_once_it_has_ended():
    table = Table("street-by-street").turns("A").do("occupy", ruin=2, holder="A")
    assert table.score.totals == (0, 0)
    assert table.do("end-turn").score.totals == (1, 0)


def test_a_further_turn_asks_for_last_man_standing_again():
    table = Table("street-by-street").finish("A").do("length-roll", dice=[6]).do("end-turn")
    assert (table.score.totals, table.score.winner) == ((0, 0), "")


@pytest.mark.parametrize(("rubble_scores", "totals"), [(False, (2, 0)), (True, (2, 7))])
def test_the_vital_ground_falls(rubble_scores, totals):
    table = Table("the-vital-ground", switches={"collapsed_ruins_score": rubble_scores})
    table.turns("ABBB", "ABBB").do("collapse", ruin=1).turns("BAAA", "BAAA")
    assert table.score.totals == totals


@pytest.mark.parametrize(("fallen", "vp"), [(None, 2 + 2), (4, 2 + 2 + 2)])
def test_total_domination_needs_over_half_of_those_standing(fallen, vp):
    table = Table("total-domination").turns("AABx")
    if fallen:
        table.do("collapse", ruin=fallen)
    assert table.finish("neither").score.totals == (vp, 1)


@pytest.mark.parametrize(
    ("position", "fallen", "totals"),
    [("BBBx", (), (1, 1)), ("AABB", (), (0, 5)), ("AABA", (4,), (0, 4)), ("BBBB", (3, 4), (0, 0))],
)
def test_desperate_defence_counts_only_the_zone(position, fallen, totals):
    table = Table("desperate-defence", defender_ruins=[3, 4]).turns(position)
    for ruin in fallen:
        table.do("collapse", ruin=ruin)
    assert table.finish().score.totals == totals


def test_a_fallen_building_joins_the_zone_unless_overruled():
    zones = zones_of(Table("desperate-defence", defender_ruins=[1]).brief)
    corners = next(zone for zone in zones if zone.role == "defender").shapes[0]
    x, y = (sum(axis) / len(axis) for axis in zip(*corners, strict=True))
    pieces = (Piece("r", "ruin", x, 5, 6, 6, number=1), Piece("b", "building", x, y, 6, 6))
    table = Table("desperate-defence", pieces=pieces, defender_ruins=[1])
    table.do("building-falls", ruin=2, piece="b").do("collapse", ruin=1).finish()
    assert table.lines == [("A", None, 1, "Ruin 2 denied to the Attacker")]
    assert table.score.fallen == ("r",)
    assert table.do("in-zone", ruin=2, inside=False).lines == []


def test_a_secondary_scores_once_in_the_earliest_turn_that_claims_it():
    slay = {"side": "A", "objective": "slay-the-warlord"}
    table = Table("the-vital-ground").turns("", "").do("secondary", **slay)
    table.do("secondary", turn=2, **slay)
    assert table.lines == [("A", 2, 1, "Slay the Warlord")]
    assert "take it back there" in table.refusal("secondary", done=False, **slay)
    table.do("secondary", turn=2, done=False, **slay).do("secondary", done=False, **slay)
    assert table.lines == []


@pytest.mark.parametrize(
    ("mission", "objective", "reason"),
    [
        ("the-vital-ground", "first-strike", "only in turn 1"),
        ("the-vital-ground", "giant-killer", "does not use Giant Killer"),
        ("street-by-street", "last-man-standing", "when the battle ends"),
    ],
)
def test_secondaries_that_cannot_be_claimed(mission, objective, reason):
    assert reason in Table(mission).turns("").refusal("secondary", side="A", objective=objective)


def test_a_bunker_raises_one_secondary_for_its_owner_in_that_turn():
    slay = {"objective": "slay-the-warlord"}
    table = Table("total-domination", a=BUNKER)
    assert "once revealed" in table.refusal("bunker-boost", side="A", **slay)
    assert "no Command Bunker" in table.refusal("bunker-boost", side="B", **slay)
    table.do("reveal", side="A", pick="bunker", ruins=[2])
    table.do("bunker-boost", side="A", objective="giant-killer").do("end-turn")
    table.do("bunker-boost", side="A", **slay).do("secondary", side="A", objective="giant-killer")
    table.do("secondary", side="A", **slay).do("secondary", side="B", **slay)
    assert table.score.totals == (2 + 1 + 1, 1)
    table.do("collapse", ruin=2).do("end-turn")
    assert "while its ruin stands" in table.refusal("bunker-boost", side="A", **slay)
    assert table.score.totals == (4, 1)


def test_a_cogitator_lasts_the_battle_once_for_each_secondary():
    last_man = {"side": "A", "objective": "last-man-standing"}
    table = Table("street-by-street", a=ARRAYS)
    table.do("secondary", side="A", objective="slay-the-warlord").do("end-turn")
    assert "roll" in table.refusal("cogitator-boost", **last_man)
    for pick in ("one", "two"):
        table.do("use", side="A", pick=pick, action="request", dice=[6])
    table.do("cogitator-boost", **last_man)
    assert "already" in table.refusal("cogitator-boost", request=2, **last_man)
    table.do("cogitator-boost", side="A", request=2, objective="slay-the-warlord")
    assert table.finish("A").score.totals == (1 + 2 + 1, 0)


def test_counter_offensive_doubles_only_the_turns_ruins():
    table = Table("the-vital-ground").turns("", "A")
    assert "in turn 4" in table.refusal("counter-offensive", side="B")
    table.turns("x")
    assert "on 2 to 0" in table.refusal("counter-offensive", side="A")
    table.do("counter-offensive", side="B").do("secondary", side="B", objective="slay-the-warlord")
    assert table.turns("B").score.totals == (2, 2 * 2 + 3 + 1)

    table.do("occupy", turn=2, ruin=1, holder="empty")
    assert table.score.totals == (0, 2 + 3 + 1)
    assert ["on 0 to 0" in reason for reason in table.game.flagged.values()] == [True]


def test_counter_offensive_needs_something_to_double():
    table = Table("total-domination", from_turn=4, vp_a=3)
    assert "nothing to double" in table.refusal("counter-offensive", side="B")


@pytest.mark.parametrize(("wiped_out", "totals"), [("B", (1 + 2 + 5, 0)), ("AB", (3, 0))])
def test_sudden_death_scores_the_turn_and_the_end_without_last_man(wiped_out, totals):
    table = Table("street-by-street", switches={"sudden_death_bonus": 5}).turns("A")
    table.do("end-turn", wiped_out=wiped_out)
    assert (table.score.totals, table.score.winner) == (totals, "A")
    assert table.score.verdict.startswith("Sudden Death in turn 2.")


def test_a_game_taken_up_from_paper():
    slay = {"side": "A", "objective": "slay-the-warlord"}
    table = Table("the-vital-ground", from_turn=4, vp_a=5, vp_b=2)
    table.do("secondary", on_paper=True, **slay).do("counter-offensive", side="B").turns("B")
    assert table.lines[:2] == [
        ("A", 3, 5, "Carried in from paper"),
        ("B", 3, 2, "Carried in from paper"),
    ]
    assert table.score.totals == (5, 2 + 4 + 3)
    assert "paper" in Table("the-vital-ground").refusal("secondary", on_paper=True, **slay)


def test_adjusting_by_hand():
    table = Table("the-vital-ground").do("adjust", side="A", vp=2, reason="House rule")
    assert table.do("adjust", side="A", vp=3, reason="house rule").score.totals == (3, 0)
    assert table.do("adjust", side="A", vp=-4, reason="Slow play").score.totals == (0, 0)
    assert [line[2:] for line in table.lines] == [
        (3, "By hand: house rule"),
        (-4, "By hand: Slow play"),
        (1, "A score stops at 0"),
    ]


@pytest.mark.parametrize(
    ("kind", "fields", "winner"), [("concede", {"side": "A"}, "B"), ("abandon", {}, "abandoned")]
)
def test_stopping_early_keeps_the_points_and_adds_no_more(kind, fields, winner):
    table = Table("street-by-street").turns("A", "A").do(kind, **fields)
    assert (table.score.totals, table.score.winner, table.score.missing) == ((1, 0), winner, "")


@pytest.mark.parametrize(
    ("a", "b", "holder"),
    [
        (["eligible"], [], "A"),
        (["eligible"] * 3, ["eligible"], "contested"),
        (["vehicle", "embarked", "pinned"], ["routed", "eligible"], "B"),
        (["locked", "stunned"], ["locked", "suppressed"], "empty"),
    ],
)
def test_who_occupies(a, b, holder):
    assert occupier(a, b) == holder
