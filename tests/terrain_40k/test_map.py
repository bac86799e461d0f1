"""The Map page and the briefing, through their routes."""

from dataclasses import replace

import pytest

from battles.models import Battle
from battles.sheets.printer import Order, Unprintable
from battles.theatres.terrain_40k import demo
from battles.theatres.terrain_40k.brief import THEATRE, Brief
from battles.theatres.terrain_40k.generate import generate
from battles.theatres.terrain_40k.sheets.briefing import briefing
from battles.theatres.terrain_40k.sheets.printer import PRINTER, furnished
from battles.theatres.terrain_40k.units import units_of
from battles.visibility import view_of
from tests.battles.tabletop import text_of
from tests.freeplay.tabletop import open_battle


@pytest.fixture
def seat(owner):
    return open_battle(owner, THEATRE, mode="solo")


@pytest.fixture
def laid(seat):
    """An area in the middle, with a Dense feature in it."""
    for kind in ("area", "dense"):
        seat.post("terrain_40k:piece", action="add", kind=kind)
    return seat


def piece(seat, kind):
    return next(each for each in seat.view.pieces if each.kind == kind)


def change(seat, kind, **changes):
    old = piece(seat, kind)
    sent = vars(old) | {"action": "change", "piece": old.id, "seen": old.version}
    return seat.post("terrain_40k:piece", **sent | changes)


def page(seat):
    return text_of(seat.get("terrain_40k:map"))


def test_a_seed_lays_the_generators_table(seat):
    seat.post("terrain_40k:generate", seed="foundry")
    assert {replace(p, version=0) for p in seat.view.pieces} == set(generate((60, 44), "foundry"))
    assert "This table follows" in page(seat)
    assert seat.view.details.seed == "foundry"


def test_moving_and_turning_an_area_brings_its_features(laid):
    change(laid, "dense", x=piece(laid, "area").x + 2)
    change(laid, "area", x=12, y=14, angle=90)
    assert (piece(laid, "dense").centre, piece(laid, "dense").angle) == ((12, 16), 90)


def test_resizing_an_area_leaves_its_features(laid):
    before = piece(laid, "dense")
    change(laid, "area", x=before.x + 1, width=12)
    assert piece(laid, "dense") == before


def test_a_stale_move_carries_nothing(laid):
    before = laid.view.pieces
    assert "another screen" in text_of(change(laid, "area", x=10, seen=0))
    assert laid.view.pieces == before


def test_a_carried_feature_stays_on_the_table(laid):
    change(laid, "dense", x=piece(laid, "area").x + 2)
    change(laid, "area", x=60)
    assert piece(laid, "dense").x == 60


def test_the_page_gives_advice_and_says_what_each_area_does(laid):
    change(laid, "dense", x=piece(laid, "area").x + 3, name="<b>Silo</b>", rating=7)
    html = laid.get("terrain_40k:map").content.decode()
    assert "sticks out of Area 1" in html
    assert "Dense terrain is scarce" in html
    assert "Dense: &lt;b&gt;Silo&lt;/b&gt; 7&quot; high" in html


def test_a_height_that_is_no_whole_number_is_refused(laid):
    assert "whole number" in text_of(change(laid, "dense", rating="2.5"))
    assert piece(laid, "dense").rating == 0


def test_the_briefing_lists_each_area_and_has_boxes_for_who_shot(laid):
    change(laid, "area", x=15, y=13, angle=90)
    html = briefing(laid.view.details, "a4")
    row = "<th>1</th><td>6&quot; × 10&quot; at 12, 8</td><td>Dense: feature</td>"
    assert f"{row}<td>Yes</td><td>Yes</td>" in html
    assert all(words in html for words in ("Hold the bridge", "Who shot, for side B", "Score grid"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_usual_briefing_takes_two_pages(paper):
    assert briefing(furnished(Brief(), "foundry"), paper).count('class="leaf') == 2


def test_printing_without_a_battle_takes_a_seed():
    assert PRINTER.brief(Order(None, "a4", None, {"seed": "a"})).pieces == generate((60, 44), "a")
    with pytest.raises(Unprintable, match="at most 40"):
        PRINTER.brief(Order(None, "a4", None, {"seed": "a" * 41}))


def test_the_example_battle_is_in_its_second_turn(owner):
    demo.load(owner.player)
    demo.load(owner.player)
    view = view_of(Battle.objects.get(host=owner.player))
    assert (view.game.turn, view.theatre.score(view).totals) == (2, (3, 5))
    assert [unit.shot_before for unit in units_of(view.game, "B")] == [True]


def test_the_report_shows_the_table_and_its_key():
    body = demo.sheets()["terrain-40k-report"].body
    assert "data-piece" in body
    assert "obscures and hides" in body
