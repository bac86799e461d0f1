from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from battles.table.geometry import area
from battles.table.svg import table_svg
from battles.theatres.hive_war.brief import Marker, Target
from battles.theatres.hive_war.markers.drawing import FireArc, marker_layers, on_table
from battles.theatres.hive_war.markers.listing import placements
from rulesdata.hive_war.loadout import Pick
from tests.markers.tables import battle, side

OWN = side(
    "A",
    Pick("gun", "automated-turret", weapon="lascannon"),
    "vantage-point",
    "ammo-cache",
    "booby-traps",
    "fuel-depot",
    "preliminary-bombardment",
    targets=[
        Target("booby-traps", rolled=1),
        Target("fuel-depot", (1,), "cellar"),
        Target("preliminary-bombardment", (1, 3), rolled=2),
    ],
    markers=[
        Marker("gun", 1, 20, 24, facing=90),
        Marker("vantage-point", 1, 60, 40.5, level=2),
        Marker("booby-traps", 2, 40, 5),
    ],
    is_own=True,
)


def test_the_placement_table_runs_in_order_and_measures_from_the_nearest_edges():
    assert [(r.code, r.where, r.is_secret) for r in placements(battle(OWN), OWN)] == [
        ("PB", "Ruins 1 (Chapel) and 3", False),
        ("BT1", "", True),
        ("BT2", '32" from the right, 5" from the top', True),
        ("BT3", "", True),
        ("FD", "Ruin 1 (Chapel); cellar", True),
        ("AT", '20" from the left, 24" from the top, facing the right edge', False),
        ("VP", '12" from the right, 7.5" from the bottom, in ruin 3, level 2', False),
        ("AC", "", False),
    ]


def test_secrets_that_the_brief_lacks_have_no_rows():
    seen = replace(OWN, targets=(), markers=(), is_own=False)
    assert [row.code for row in placements(battle(seen), seen)] == ["PB", "AT", "VP", "AC"]


def test_each_marker_and_named_ruin_is_drawn_and_the_secrets_are_hollow():
    svg = table_svg((72, 48), marker_layers(battle(OWN)), title="", box=(400, 280))
    marks = list(ElementTree.fromstring(svg))
    chips = [
        (word.text, box.get("fill") == "#fff")
        for box, word in pairwise(marks)
        if box.get("rx") is not None
    ]
    assert sorted(chips) == [
        ("AT", False), ("BT2", True), ("FD", True), ("PB", False), ("PB", False), ("VP", False),
    ]  # fmt: skip
    assert "style=" not in svg


def test_an_arc_is_a_quarter_circle_cut_at_the_tables_edge():
    [arc] = [layer for layer in marker_layers(battle(OWN)) if isinstance(layer, FireArc)]
    assert arc.reach == 48
    assert area(arc.outline(10)) == pytest.approx(78.5, abs=0.2)
    assert min(x for x, _ in arc.outline(10)) == 20
    upwards = replace(arc, at=(36, 10), facing=0)
    assert area(on_table(upwards.outline(48), (72, 48))) == pytest.approx(100)
