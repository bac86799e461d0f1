"""The real Heresy data guards the Lord of War share twice, and Hive War a third time."""

import os
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from rosters.builder.draft import finish, open_build
from rosters.builder.opening import add_force
from rosters.builder.problems import problems_of
from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.files import read_source
from rosters.files.army_data import read_folder
from rosters.source.edits import with_unit
from rosters.source.resolve import entries

CORPUS = os.environ.get("HIVEWAR_CORPUS")
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")


def test_a_quarter_of_the_limit_passes_and_a_point_more_is_one_problem():
    data = GameData(read_folder(Path(CORPUS, "army-data/hh3-2025-11")))
    source = read_source(Path(CORPUS, "rosters/hh3/small-game.rosz").read_bytes())
    build = open_build(source, data)
    faction = build.forces[0].catalogue
    chart = next(each for each in faction.forces.options if each.entry.name.startswith("Lord of"))
    tank = next(each for each in faction.menu.choices if "Fellblade" in each.entry.name)
    node = edits.add(add_force(build, chart, faction), tank)
    source = finish(source, build, [node]).source
    entry = entries(source)[node.id]

    def codes(limit, price=entry.unit.points):
        priced = with_unit(source, entry, replace(entry.fields, points=Decimal(price)))
        priced = replace(priced, details=replace(source.details, points_limit=limit))
        found = problems_of(finish(priced, open_build(priced, data)))
        return [each.code for each in found if "point" in each.message.lower()]

    exactly = int(entry.unit.points) * 4
    assert codes(exactly) == codes(3000, 750) == codes(exactly - 4, entry.unit.points - 1) == []
    assert codes(exactly - 1) == codes(3000, 751) == ["lord-of-war-share"]
