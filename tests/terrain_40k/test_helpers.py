"""The Sight, Ask and Move pages, and the Shots panel that feeds them."""

import pytest
from playwright.sync_api import expect

from battles.freeplay.brief import SideBrief
from battles.theatres.terrain_40k.areas import areas_of
from battles.theatres.terrain_40k.brief import Brief
from battles.theatres.terrain_40k.play.game import Game
from battles.theatres.terrain_40k.sheets.reference import quick_reference
from battles.theatres.terrain_40k.units import units_of
from rulesdata.army import Army, Detachment, Selection, Unit
from rulesdata.terrain_40k.pack import pack
from tests.battles.tabletop import text_of
from tests.freeplay.tabletop import open_battle

SCOUTS = "typed:scouts"


@pytest.fixture
def seat(owner):
    return open_battle(owner, "terrain-40k")


def ask(seat, page, **query):
    response = seat.get(f"terrain_40k:{page}", **query)
    assert response.status_code == 200
    return text_of(response)


def start(seat):
    seat.play("start")
    seat.play("name-unit", side="B", name="Scouts")


def has_shot(seat):
    [scouts] = units_of(seat.view.game, "B")
    return scouts.shot_now, scouts.shot_before


def test_a_shot_counts_for_its_own_player_turn_and_the_next(seat):
    start(seat)
    assert has_shot(seat) == (False, False)
    seat.play("shot", turn=1, side="B", unit=SCOUTS, during="B")
    assert has_shot(seat) == (True, False)
    seat.play("end-turn", turn=1)
    assert has_shot(seat) == (False, True)
    assert "Scouts Shot last turn" in ask(seat, "play")
    seat.play("to-play", turn=2, side="B")
    assert "Scouts Can be Hidden" in ask(seat, "play")
    seat.play("to-play", turn=2, side="A")
    seat.play("shot", turn=1, side="B", unit=SCOUTS, during="B", shot="false")
    assert has_shot(seat) == (False, False)


def test_the_first_players_shots_are_forgotten_by_the_next_turn(seat):
    start(seat)
    seat.play("first-player", side="B")
    seat.play("shot", turn=1, side="B", unit=SCOUTS, during="B")
    seat.play("to-play", turn=1, side="A")
    assert has_shot(seat) == (False, True)
    seat.play("end-turn", turn=1)
    assert has_shot(seat) == (False, False)


def test_an_unknown_unit_or_keyword_is_refused(seat):
    start(seat)
    assert seat.tap("shot", turn=1, side="A", unit=SCOUTS, during="A").status_code == 422
    assert seat.tap("name-unit", side="A", name="Tank", keyword="TANK").status_code == 422
    assert not units_of(seat.view.game, "A")


def test_roster_units_bring_their_keywords():
    tank = Unit("t", "Tank", selection=Selection("Tank", "unit", categories=("Vehicle",)))
    units = (tank, Unit("h", "Hounds", keywords=("Beasts",)), Unit("x", "Unknown"))
    army = Army("Example", detachments=(Detachment("Main", units=units),))
    game = Game(Brief(sides=(SideBrief("A", army=army), SideBrief("B"))))
    found = [(each.keywords, each.may_be_on_foot) for each in units_of(game, "A")]
    assert found == [({"VEHICLE"}, False), ({"BEASTS"}, True), (set(), True)]


def test_the_tracker_feeds_the_questions_unless_overruled(seat):
    start(seat)
    query = {"B_unit": SCOUTS, "B_dense": "on"}
    page = ask(seat, "questions", **query)
    assert "Unit A cannot see Scouts" in page
    assert "Scouts sees Unit A" in page
    assert "Cover: BS 1 worse" in ask(seat, "questions", **query, B_near="on")
    seat.play("shot", turn=1, side="B", unit=SCOUTS, during="A")
    assert "Unit A sees Scouts" in ask(seat, "questions", **query)
    assert "Unit A cannot see Scouts" in ask(seat, "questions", **query, B_shot="no")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({}, "Unit A sees Unit B Visible No cover"),
        ({"obscured": "on"}, "Unit B cannot see Unit A"),
        ({"through": "gap", "gap": "3"}, "Solid : yes"),
        ({"through": "gap", "gap": "3.1"}, "Unit A sees Unit B"),
        ({"through": "gap"}, "Measure how far the gap is from the ground."),
        ({"B_keyword": "VEHICLE", "B_area": "on"}, "Unit A sees Unit B Visible No cover"),
        ({"B_keyword": "VEHICLE", "B_screened": "on"}, "Unit A sees Unit B Visible Cover"),
    ],
)
def test_questions_need_no_map(seat, query, words):
    assert words in ask(seat, "questions", **query)


def test_sight_reads_the_battles_map(seat):
    seat.post("terrain_40k:generate", seed="foundry")
    ruin = next(area for area in areas_of(seat.view.pieces) if area.can_hide)
    assert "Then choose Place B" in ask(seat, "sight", A_at="1,1")
    inside = f"{ruin.piece.x:g}, {ruin.piece.y:g}"
    page = ask(seat, "sight", A_at="0,0 1,0", B_at=inside, B_detection="1")
    assert "Unit A cannot see Unit B Not visible Hidden" in page
    assert f"B is in {ruin.title}" in page


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"A_at": "61,2"}, "61,2 is off the table."),
        ({"A_at": "<b>"}, "“<b>” is not a place."),
        ({"A_at": "1,1 " * 21}, "at most 20 models"),
        ({"A_at": "1,1", "A_detection": "nan"}, "Enter a number."),
    ],
)
def test_bad_places_are_explained(seat, query, words):
    page = ask(seat, "sight", B_at="5,5", **query)
    assert words in page
    assert "Unit A sees" not in page


def test_a_hidden_unit_is_marked_detected_whichever_model_is_seen(seat):
    seat.post("terrain_40k:generate", seed="foundry")
    ruin = next(area for area in areas_of(seat.view.pieces) if area.can_hide).piece
    far, near, watcher = (f"{ruin.x + step:g},{ruin.y:g}" for step in (-2, 0, 2))
    page = ask(seat, "sight", A_at=watcher, B_at=f"{far} {near}", B_detection="1")
    assert "Visible: model 2 Hidden, but detected" in page


def test_the_movement_page_gives_costs(seat):
    page = ask(seat, "movement", keywords="VEHICLE", height="3", across="5", move="10")
    assert 'Cross it 1" short Costs 11" : 5" across, 3" up, 3" down.' in page
    assert "End the move on top No" in page
    assert "greater than or equal to 0" in ask(seat, "movement", height="-1")


def test_the_quick_reference_has_all_eleven_rules():
    printed = [rule for rule in pack().rules.values() if rule.source == "printed"]
    assert [rule.aliases[0] for rule in printed] == [f"13.{n:02}" for n in range(1, 12)]
    sheet = quick_reference(Brief(), "letter")
    assert all(f"{rule.name}." in sheet for rule in printed)


def test_the_reference_is_searchable(client, db):
    assert "Hidden" in text_of(client.get("/rules/", {"q": "detection range"}))


def test_models_are_placed_and_taken_off_by_tapping(seat, new_page):
    page = new_page(signed_in_as=seat.client, width=360)
    page.goto(seat.url("terrain_40k:sight"))
    page.click(".map-window svg", position={"x": 60, "y": 60})
    expect(page.locator("[data-model]")).to_have_count(1)
    page.check("#placing-B")
    page.wait_for_url("**placing=B**")
    page.click(".map-window svg", position={"x": 200, "y": 120})
    expect(page.locator("#finding-A")).to_contain_text("Unit A sees Unit B")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("[data-model='A 1']")
    expect(page.locator("#sight-prompt")).to_be_visible()
