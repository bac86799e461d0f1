"""The Armies page: Breacher Charges, waivers, and where each unit fits."""

from dataclasses import replace

import pytest

from battles.models import FrozenArmy, TerrainPiece
from battles.models import Seat as SeatRow
from battles.theatres.zone_mortalis.charges import equipped
from rosters.demo import example_armies
from rulesdata.army import dump_army
from rulesdata.zone_mortalis.army import charge_points
from tests.battles.tabletop import field, text_of, watch_url
from tests.rulesdata.test_zone_mortalis_army import CHARGES, army, battery, typed
from tests.zone_mortalis.tabletop import open_battle


def bring(seat, *units):
    frozen = FrozenArmy.objects.create(document=dump_army(army(*units)))
    rows = SeatRow.objects.filter(battle=seat.battle, side__letter=seat.letter)
    rows.update(frozen=frozen, army_name="Army")


def buy(seat, carried, unit="u"):
    return seat.post("zone_mortalis:charges", seat.letter, unit=unit, carried=carried)


def waive(seat, note="Agreed by phone"):
    return seat.post("waive", seat.letter, note=note, seen=field(seat.get("armies"), "seen"))


def test_charges_are_in_the_points_on_every_page_once(a):
    bring(a, battery(points=1400))
    assert "Add charges, +10" in text_of(a.get("armies"))
    assert [buy(a, 1).status_code, buy(a, 1).status_code] == [302, 302]
    sheet = a.get("army-sheet", "A", format="html")
    for page in (a.get(), a.get("armies"), a.get("army", "A"), sheet):
        assert "1,410" in text_of(page)
    assert "Breacher Charges" in text_of(sheet)
    assert "1,420" not in text_of(a.get("sheet", "briefing", format="html"))
    buy(a, 0)
    assert a.view.side("A").points == 1400


@pytest.mark.parametrize("keywords", [(), ("Breacher Charges",)])
def test_a_typed_unit_pays_once_for_each_model(keywords):
    unit = typed(models=2, sub_types=("Command",), keywords=("Iron Hands", *keywords))
    armed = equipped(army(unit), {"u": 2})
    assert charge_points(armed, {"u": 2}) == 0
    assert armed.points == 120 - 10 * len(keywords)


@pytest.mark.parametrize(
    ("unit", "carried", "status"),
    [
        (battery(), 2, 422),
        (battery(trait="Militia"), 1, 422),
        (battery(wargear=(CHARGES,)), 0, 422),
        (battery(wargear=(CHARGES,)), 1, 302),
        (replace(battery(), id="another"), 1, 409),
    ],
)
def test_charges_that_cannot_be_bought_cost_nothing(a, unit, carried, status):
    bring(a, unit)
    assert buy(a, carried).status_code == status
    assert a.view.side("A").points == 100


def test_charges_lapse_with_the_unit_and_are_fixed_by_play(a):
    bring(a, battery())
    buy(a, 1)
    bring(a, battery(trait="Militia"))
    assert (a.view.side("A").points, a.side.breacher_charges) == (100, ())
    bring(a, battery())
    a.play("start")
    assert buy(a, 0).status_code == 422
    assert "Remove" not in text_of(a.get("armies"))


def test_a_breach_is_in_everyones_view_and_play_waits_for_a_waiver(a, b, anonymous):
    bring(a, battery(points=1495))
    buy(a, 1)
    [breach] = a.view.breaches("A")
    for page in (b.get(), b.get("armies"), anonymous.get(watch_url(a))):
        assert breach in text_of(page)
    assert "write a waiver" in str(b.tap("start").context["refusal"])
    assert waive(a, note=" ").status_code == 422
    assert waive(a).status_code == 302
    assert "Agreed by phone" in text_of(b.get())
    b.play("start")


def test_a_waiver_covers_only_what_was_seen_and_ends_with_its_breach(a):
    bring(a, battery(points=1600))
    seen = field(a.get("armies"), "seen")
    waive(a)
    buy(a, 1)
    assert (a.side.waiver, len(a.view.unwaived("A"))) == ("", 1)
    assert a.post("waive", "A", note="Still fine", seen=seen).status_code == 409


def test_each_unit_shows_where_it_fits_as_play_changes_the_board(owner):
    a = open_battle(owner, mission="signal-influx")
    bring(a, battery(), replace(typed(types=("Vehicle",)), id="tank"))
    for number, rating in enumerate((3, 4, 0), 1):
        place = {"x": 6 * number, "y": 18, "width": 2, "depth": 1}
        TerrainPiece.objects.create(
            battle=a.battle, kind="door", number=number, rating=rating, **place
        )
    words = text_of(a.get("armies"))
    assert "Can control. Tactical Strength 12" in words
    assert "Cannot control: it has the Vehicle Type" in words
    assert "Fits them all Doors Cannot pass 1. No Doorway (X) yet for 3." in words
    a.play("crumble", **{"sections[]": [6, 7], "dice[]": [3, 4]})
    a.play("start")
    a.play("door-damage", turn=1, side="A", door=1, left=0)
    assert "Cannot enter 6 Doors No Doorway (X) yet for 3." in text_of(a.get("armies"))


def test_an_undo_does_not_resume_play_past_a_breach(a, b):
    a.play("start")
    a.play("control", turn=1, side="A", marker=1)
    control = a.view.entries[-1].id
    a.post("reopen", reason="Wrong army")
    b.post("answer", seen=field(b.get(), "seen"), agree="")
    bring(a, battery(points=1600))
    assert "write a waiver" in str(a.tap("undo", entry=control).context["refusal"])
    assert not a.view.in_play
    assert a.view.game.controls(1, "A")
    waive(a)
    a.play("undo", entry=control)
    assert a.view.in_play


def test_an_example_army_can_buy_charges_within_the_limit(a):
    reavers = example_armies()[1]
    bring(a, *reavers.units)
    assert buy(a, 1, unit=reavers.units[0].id).status_code == 302
    assert (a.view.side("A").points, a.view.breaches("A")) == (1500, [])
