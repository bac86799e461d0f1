"""Annihilation Protocol, The Gauntlet and Assassination."""

from decimal import Decimal

import pytest

from battles.theatres.hive_war.play.muster import muster
from battles.theatres.hive_war.play.units import units_standing
from rulesdata.army import Profile, Selection
from tests.battles.scoring.games import Table, army, unit

ANNIHILATION, ASSASSINATION = "annihilation-protocol", "assassination-in-the-ruins"
TARGETS = army(
    unit("Squad", 125, models=5, wounds=(2,) * 5, types=("Infantry",)),
    unit("Walker", 151, wounds=(6,), types=("Walker",)),
    unit("Tank", 201, wounds=(5,), types=("Vehicle",)),
    unit("Captain", 99, wounds=(4,), role="Command", types=("Infantry",)),
    unit("Mob", 61, models=10),
)


def model(name, type_line, wounds, points, number=1, *children):
    stats = Profile(name, "Profile", (("W", str(wounds)), ("Type", type_line)))
    costs = {"Point(s)": Decimal(points)}
    return Selection(name, "model", number, costs, profiles=(stats,), children=children)


def parts(whole):
    found = muster(army(whole), singly=True).values()
    return [(part.name, part.kind, part.points, part.wounds) for part in found]


@pytest.mark.parametrize(
    ("name", "left", "state", "vp"),
    [
        ("Squad", 5, None, 0),
        ("Squad", 4, None, 63),
        ("Squad", 0, None, 125),
        ("Squad", None, "falling-back", 125),
        ("Squad", 1, "fled", 125),
        ("Squad", 0, "on-table", 0),
        ("Walker", 3, None, 0),
        ("Walker", 2, None, 76),
        ("Tank", 1, None, 0),
        ("Tank", None, "immobilised", 101),
        ("Tank", None, "destroyed", 201),
        ("Captain", 3, None, 50),
        ("Captain", None, "fled", 99),
        ("Mob", None, "weakened", 31),
    ],
)
def test_what_a_unit_gives_away(name, left, state, vp):
    table = Table(ANNIHILATION, b={"army": TARGETS})
    if left is not None:
        table.do("unit-wounds", side="B", unit=name, left=left)
    if state:
        table.do("unit-state", side="B", unit=name, state=state)
    assert table.score.totals == (0, 0)
    assert table.finish().score.totals == (vp, 0)


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("unit-wounds", {"unit": "Squad", "left": 11}, "only 10"),
        ("unit-wounds", {"unit": "Mob", "left": 1}, "how many Wounds"),
        ("unit-state", {"unit": "Squad", "state": "immobilised"}, "cannot be marked"),
        ("unit-state", {"unit": "Nobody", "state": "fled"}, "not in the army"),
        ("add-unit", {"name": "Squad", "points": 1}, "listed already"),
        ("amend-unit", {"unit": "Squad"}, "Give the unit's"),
        ("tally", {"count": 1}, "does not count"),
    ],
)
def test_marks_that_make_no_sense(kind, fields, reason):
    assert reason in Table(ANNIHILATION, b={"army": TARGETS}).refusal(kind, side="B", **fields)


def test_models_are_asked_for_only_on_a_tie():
    table = Table(ANNIHILATION).do("add-unit", side="A", name="Scout", points=1)
    table.do("unit-state", side="A", unit="Scout", state="destroyed").finish("B")
    assert (table.score.winner, table.score.missing) == ("B", "")
    assert "models" in table.do("more-standing", side="A").score.missing
    assert table.do("models-destroyed", by_a=9, by_b=4).score.winner == "A"
    assert table.do("models-destroyed", by_a=4, by_b=4).score.winner == "draw"


def test_a_unit_can_be_put_right():
    table = Table(ANNIHILATION, b={"army": TARGETS})
    table.do("amend-unit", side="B", unit="Mob", row="character", wounds=3)
    table.do("unit-wounds", side="B", unit="Mob", left=2).finish()
    assert table.lines == [("A", None, 31, "Mob wounded: half its 61 points")]


def test_a_squadron_with_no_prices_is_shared_out():
    squadron = unit("Tanks", 250, models=2, wounds=(4, 4), types=("Vehicle",))
    assert parts(squadron) == [("Tanks (1)", "vehicle", 125, 4), ("Tanks (2)", "vehicle", 125, 4)]


@pytest.mark.parametrize(("price", "shares"), [(230, [125, 105]), (110, [60, 50])])
def test_each_vehicle_carries_its_own_wargear(price, shares):
    gun = Selection("Gun", costs={"Point(s)": Decimal(20)})
    tanks = (model("Tank", "Vehicle", 4, 100, 1, gun), model("Tank", "Vehicle", 4, 100))
    tree = Selection("Tanks", "unit", children=tanks)
    squadron = unit("Tanks", price, models=2, types=("Vehicle",), selection=tree)
    assert [points for _, _, points, _ in parts(squadron)] == shares


def test_a_transport_and_a_character_inside_a_unit_score_apart():
    carrier = Selection("Carrier", "unit", children=(model("Carrier", "Vehicle", 3, 35),))
    inside = (model("Trooper", "Infantry", 1, 100, 10), model("Lord", "Paragon", 6, 300), carrier)
    wounds, tree = (1,) * 10 + (6, 3), Selection("Guard", "unit", children=inside)
    assert parts(unit("Guard", 440, models=12, wounds=wounds, selection=tree)) == [
        ("Guard", "infantry", 105, 10),
        ("Lord", "character", 300, 6),
        ("Carrier", "vehicle", 35, 3),
    ]


def test_units_standing_leaves_out_reserves_and_the_routed():
    table = Table("street-by-street", a={"army": TARGETS}).do("in-reserve", side="A", unit="Tank")
    table.do("unit-state", side="A", unit="Mob", state="falling-back")
    table.do("unit-state", side="A", unit="Squad", state="destroyed")
    assert units_standing(table.game, "A") == 2


@pytest.mark.parametrize(("third", "winner"), [("exited", "B"), ("fled", "A")])
def test_the_gauntlet_needs_half_of_the_starting_units(third, winner):
    table = Table("the-gauntlet", b={"army": TARGETS}, switches={"sudden_death_bonus": 3})
    for name, state in zip(("Squad", "Tank", "Mob"), ("exited", "exited", third), strict=True):
        table.do("unit-state", side="B", unit=name, state=state)
    assert table.score.winner == ""
    assert "and needs 3" in table.score.verdict
    assert "one by one" in table.refusal("tally", side="B", count=1)
    table.do("end-turn", wiped_out="B")
    assert (table.score.winner, table.lines) == (winner, [])


def test_the_gauntlet_by_counts():
    table = Table("the-gauntlet", attacker_units=4).do("tally", side="B", count=1).turns("")
    assert "only 3 units" in table.refusal("tally", side="B", count=4)
    assert "Only the Attacker" in table.refusal("tally", side="A", count=1)
    score = table.do("tally", side="B", count=1).finish().score
    assert (score.winner, score.verdict) == (
        "B",
        "The Attacker got 2 of 4 units out, and needed 2.",
    )


def test_the_warlord_decides_whatever_the_margin():
    table = Table(ASSASSINATION, a={"army": army(unit("Lord", role="High Command"), unit("Guard"))})
    table.do("tally", side="B", count=3).do("unit-state", side="A", unit="Guard", state="destroyed")
    table.turns("").do("unit-state", side="A", unit="Guard", state="on-table")
    score = table.do("unit-state", side="A", unit="Lord", state="fled").finish().score
    assert (score.totals, score.winner) == ((3, 1), "B")
    assert score.verdict == "The Defender's Warlord fell in turn 2. The winner's margin is −2 VP."


def test_a_warlord_with_no_roster():
    table = Table(ASSASSINATION).finish()
    assert table.score.winner == "A"
    assert table.do("warlord-slain", turn=2).score.winner == "B"


def test_a_warlord_lost_on_paper_is_not_paid_for_twice():
    table = Table(
        ASSASSINATION, a={"army": army(unit("Lord", role="High Command"))}, from_turn=3, vp_b=1
    )
    score = table.do("unit-state", side="A", unit="Lord", state="lost-on-paper").finish().score
    assert (score.totals, score.winner) == ((0, 1), "B")
