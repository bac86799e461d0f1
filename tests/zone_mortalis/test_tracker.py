"""The tracker's panels, through their routes."""

import itertools
import re

import pytest

from rulesdata.zone_mortalis.pack import pack
from tests.battles.tabletop import text_of
from tests.zone_mortalis.tabletop import open_battle

HTMX = {"HX-Request": "true"}
PAIRINGS = list(itertools.product(pack().missions, pack().configurations))


def panel(seat, slug, **query):
    return seat.client.get(seat.url("zone_mortalis:play"), {"panel": slug, **query}, headers=HTMX)


def words(seat, slug, **query):
    return text_of(panel(seat, slug, **query))


def button(response, button_id):
    return re.search(rf'<button[^>]* id="{button_id}".*?</button>', response.text, re.S)[0]


def contest(seat, a, b, marker=1):
    """`a` and `b` are each side's groups of (models, Line, Bulky)."""
    figures = {
        f"{name}_{letter}[]": [group[at] for group in groups]
        for letter, groups in (("a", a), ("b", b))
        for at, name in enumerate(("models", "line", "bulky"))
    }
    return seat.tap("contest", turn=1, side="A", marker=marker, **figures)


@pytest.mark.parametrize(("mission", "configuration"), PAIRINGS)
def test_every_mission_is_tracked_on_every_map(owner, mission, configuration):
    a = open_battle(owner, mission=mission, configuration=configuration)
    rules = pack().missions[mission]
    assert ("Roll for the Sections" in words(a, "steps")) == rules.crumbling
    a.play("start", doors=2)
    a.play(
        "interface" if rules.interfacing else "control", turn=1, side="A", marker=1, result="passed"
    )
    page = a.get("zone_mortalis:play")
    text = text_of(page)
    assert page.context["desk"].score.totals == (1 if rules.interfacing else 2, 0)
    assert page.text.count('id="control-B-') == rules.markers
    assert ("Roll for the power" in text) == rules.failing_conduits
    assert ("Roll for the markers" in text) == rules.rolled_markers
    assert ("Crumbling Superstructure" in text) == rules.crumbling
    assert ("Dark: Sections 5, 8, 9 and 12" in text) == (configuration == "primus")
    assert pack().configurations[configuration].name in text
    assert "[[" not in text


def test_the_steps_wait_for_a_mission(owner):
    a = open_battle(owner, mission="later")
    text = text_of(a.get("zone_mortalis:play"))
    assert "first settle the mission" in text
    assert "Start the battle" not in text


def test_the_roll_offs_say_who_is_first_and_reserves_come_up_in_their_own_turn(a, b):
    assert "is a tie" in str(a.tap("roll-off", about="reserves", dice=[3, 3]).context["refusal"])
    assert "Opponent declares Reserves first" in text_of(
        a.play("roll-off", about="reserves", dice=[5, 2])
    )
    assert "Owner deploys first" in text_of(b.play("roll-off", about="deployment", dice=[1, 4]))
    b.play("in-reserve", side="B", unit="Breachers")
    assert "Opponent goes first" in text_of(b.play("seize", dice=[6]))
    page = a.play("start")
    assert 'data-active="B"' in page.text
    held = [
        [row["name"] for row in half["reserves"]["rows"]]
        for half in page.context["panel"]["halves"]
    ]
    assert held == [["Breachers"], []]
    assert "Roll for 1 unit" in words(a, "phases")
    assert "Breachers Arrives" in text_of(
        b.play("reserve-roll", turn=1, side="B", unit="Breachers", dice=[3])
    )


def test_a_pass_shows_the_value_that_it_would_leave(a, b):
    a.play("start")
    page = a.play("interface", turn=1, side="A", marker=5, result="passed")
    assert 'aria-pressed="true"' in button(page, "control-A-5")
    assert "to A1" in button(page, "passed-A-5")
    assert "to 0" in button(page, "passed-B-5")
    assert "End my turn" in button(page, "end-turn-A")
    assert "End side B" in button(page, "end-turn-B")
    a.play("end-player-turn", turn=1)
    assert "to A2" in button(b.play("end-turn", turn=1), "passed-A-5")
    assert 'aria-pressed="true"' in button(panel(a, "turn", turn=1), "passed-A-5")


def test_failing_power_darkens_the_board_for_one_turn(owner):
    a = open_battle(owner, mission="sector-sweep", configuration="secundus")
    lit = a.play("start").context["panel"]["board"]
    assert "Roll now" in words(a, "phases")
    page = a.play("conduits", turn=1, dice=[1, 4, 6, 1])
    assert "Darkness in Sections 6 and 11" in text_of(page)
    assert page.context["panel"]["board"] != lit
    assert "Dark: Sections 6 and 11" in words(a, "phases")
    assert a.play("end-turn", turn=1).context["panel"]["board"] == lit


def test_signal_influx_rolls_its_markers_and_its_ceiling(owner):
    a = open_battle(owner, mission="signal-influx", influx_die="d3")
    text = text_of(a.play("start"))
    assert "Due: Crumbling Superstructure" in text
    assert "a D3 across" in text
    assert "Not placed yet" in text
    assert "Not placed yet" not in text_of(a.play("influx", turn=1))
    assert "Due: Crumbling" not in text_of(a.play("crumble", dice=[3, 1], **{"sections[]": [2, 7]}))
    text = words(a, "phases")
    assert "Bulky (3) and up cannot enter Section 2." in text
    assert "Dark: Section 7" in text


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict", "held"),
    [
        ([(5, 2, 2)], [(3, 2, 0)], "Owner controls marker 1 A 5 × (Line 2 + Bulky 2) 20", True),
        ([(5, 1, 0)], [(3, 2, 0), (0, 0, 0)], "Opponent controls marker 1", False),
        ([(4, 1, 0), (1, 0, 2)], [(3, 2, 0)], "Nobody controls marker 1", False),
    ],
)
def test_a_contest_says_who_controls_and_records_it(a, b, ours, theirs, verdict, held):
    a.play("start")
    a.play("control", turn=1, side="A", marker=1, held=not held)
    assert contest(a, ours, theirs).status_code == 200
    assert verdict in words(b, "contest")
    assert (1 in a.view.game.controls(1, "A")) == held
    assert not a.view.game.controls(1, "B")
    before = len(a.view.entries)
    contest(b, ours, theirs)
    assert len(a.view.entries) == before


@pytest.mark.parametrize(
    ("ours", "marker", "reason"),
    [
        ([(0, 2, 0)], 1, "Side A has no model in range"),
        ([(5, 2, 0), (1, "", 0)], 1, "Fill in every figure"),
        ([(5, 2, 0)], 6, "There is no marker 6"),
        ([(-1, 2, 0)], 1, "greater than or equal to 0"),
    ],
)
def test_a_contest_that_makes_no_sense_is_refused(a, ours, marker, reason):
    a.play("start")
    response = contest(a, ours, [(1, 1, 0)], marker)
    assert response.status_code == 422
    assert reason in str(response.context["refusal"])


def test_a_door_takes_one_check_in_each_player_turn(a):
    a.play("start", doors=2)
    a.play("door-check", turn=1, side="A", door=1, to="closed", passed=True)
    a.play("door-damage", turn=1, side="A", door=2, left=1)
    text = words(a, "doors")
    assert "Door 1 Check passed closed Check to close it" in text
    assert "Strength 8, AP 4, Damage 2" in text
    assert "Door 2 1 HP open" in text
    assert "Add door 3" in text
    assert "Closed: door 1" in words(a, "phases")
    a.play("end-player-turn", turn=1)
    a.play("door-damage", turn=1, side="B", door=2, left=0)
    text = words(a, "doors")
    assert "Door 1 closed Check to open it" in text
    assert "Door 2 destroyed Hull Points left" in text


def test_sudden_death_ends_it_and_a_spectator_only_reads(a, b, anonymous):
    a.play("start")
    assert "Opponent wins" in text_of(a.play("end-turn", turn=1, wiped_out="A"))
    page = anonymous.get(f"/battles/{a.battle.watch_token}/zone-mortalis/play/")
    assert "Sudden Death: the enemy has no models left +3" in text_of(page)
    assert "Report this result" not in page.text
    assert 'id="end-turn' not in page.text
    assert a.battle.public_id not in page.text


@pytest.mark.parametrize("mission", ["sector-sweep", "signal-influx"])
def test_no_roll_is_due_once_the_battle_is_over(owner, mission):
    a = open_battle(owner, mission=mission)
    a.play("start")
    assert "Due now" in words(a, "turn")
    assert "Tap each one held" in words(a, "turn")
    a.play("end-turn", turn=1, wiped_out="B")
    assert "Due now" not in words(a, "turn")


def test_a_roll_that_is_due_says_what_it_is_for(owner):
    sweep, influx = (open_battle(owner, mission=each) for each in ("sector-sweep", "signal-influx"))
    for seat in (sweep, influx):
        seat.play("start")
    assert "a D6 for each of Sections 6, 7, 10 and 11" in words(sweep, "turn")
    assert "Crumbling Superstructure Roll now" in words(influx, "phases")
    influx.play("crumble")
    assert "Crumbling Superstructure Roll now" not in words(influx, "phases")
    assert "across, then down" in text_of(influx.play("influx", turn=1))
