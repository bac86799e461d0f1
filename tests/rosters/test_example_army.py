"""The invented army does what the real Heresy data does, when the engine runs it."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from rosters.engine import edits
from rosters.engine.audit import audit
from rosters.engine.data import GameData
from rosters.engine.defaults import settle
from rosters.engine.tree import Build
from rosters.engine.writing import write
from rosters.files.army_data import read_folder
from rosters.source.importing import new_source
from rosters.source.resolve import resolve
from rosters.source.saved import SavedRoster
from tests.rosters.round_trip import assert_survives, assert_text_survives, edited

DOCUMENTS = read_folder(Path(str(files("rosters.armydata"))) / "example")
DATA = GameData(DOCUMENTS)


class Muster:
    def __init__(self, chart="crusade", side="loyalist", faction="cinder-host"):
        self.build = Build(DATA)
        self.build.limits["points"] = 1500
        self.faction = next(each for each in DATA.factions if each.id == faction)
        self.chart = self.force(self.build, chart)
        self.primary = self.chart.forces[0]
        self.take(self.chart.selections[0], side)

    def force(self, parent, entry_id):
        menu = self.faction.forces if parent is self.build else parent.option.menu
        return self._add(parent, menu, entry_id)

    def take(self, parent, entry_id):
        return self._add(parent, parent.menu, entry_id)

    def _add(self, parent, menu, entry_id):
        option = next(each for each in menu.walk() if entry_id in each.ids)
        node = edits.add(parent, option, catalogue=self.faction)
        settle(self.build, [node])
        return node

    def breaches(self):
        found = [each for each in settle(self.build).findings if each.is_breach]
        return [each.measure.constraint.id if each.measure else each.kind for each in found]

    def source(self):
        return new_source(write(settle(self.build).state, SavedRoster(name="Example")))


def line(parent, name):
    return next(each for each in parent.walk() if each.entry.name == name)


def test_it_has_no_dangling_link_or_unknown_construct():
    assert audit(DOCUMENTS) == []


@pytest.mark.parametrize("faction", ["cinder-host", "lantern-guard"])
def test_eight_units_make_a_legal_1500_points_that_survive_export(faction):
    army = Muster(faction=faction)
    for unit in ("marshal", "captain", "carrier", "line-squad", "line-squad"):
        army.take(army.primary, unit)
    army.take(army.take(army.primary, "line-squad"), "prime-unit")
    army.take(army.force(army.chart, "aux-armour"), "battle-tank")
    army.take(army.force(army.chart, "apex-veterans"), "veteran-squad")

    source = army.source()

    assert army.breaches() == []
    assert (resolve(source).points, source.report) == (1500, ())
    assert_survives(replace(source, data_set="any"))
    assert_survives(edited(source, Random(faction), steps=8))
    assert_text_survives(resolve(source))


def test_a_detachment_needs_an_officer_and_a_prime_slot_holds_one():
    army = Muster()
    army.force(army.chart, "aux-walkers")
    assert army.breaches() == ["crusade-auxiliary-max"]

    for _ in range(2):
        army.take(army.take(army.primary, "captain"), "prime-unit")

    assert army.breaches() == ["primary-prime-command-max"]
    [stats] = resolve(army.source()).units[0].selection.children[0].profiles
    assert (stats.get("LD"), stats.get("CL")) == ("10", "10")


def test_a_squad_has_one_arc_gun_in_five_and_its_kit_swaps_the_sidearms():
    army = Muster()
    squad = army.take(army.primary, "line-squad")
    troopers = line(squad, "Trooper")
    for breaches in ([], [], ["trooper-arc-gun-max"]):
        gunner = edits.split(troopers)
        edits.remove(line(gunner, "Service rifle"))
        army.take(gunner, "arc-gun")
        assert list(dict.fromkeys(army.breaches())) == breaches

    army.take(squad, "close-quarters-kit")

    assert {each.entry.name for each in troopers.selections} == {"Service rifle", "Sabre"}


@pytest.mark.parametrize(("side", "breaches"), [("traitor", []), ("loyalist", ["hidden"])])
def test_only_traitors_field_the_oathbroken(side, breaches):
    army = Muster(side=side)
    army.take(army.primary, "oathbroken-mob")

    assert army.breaches() == breaches


def test_allies_and_lords_of_war_are_capped_by_the_limit():
    army = Muster()
    allies = army.force(army.build, "allies")
    assert not allies.selections  # Allies share the army's allegiance.
    for unit in ("captain", "line-squad", "line-squad"):
        army.take(allies.forces[0], unit)
    army.take(army.force(allies, "aux-walkers"), "siege-walker")
    army.take(army.force(army.build, "lord-of-war"), "land-fortress")
    assert sorted(army.breaches()) == ["allies-points-max", "lord-of-war-points-max"]

    army.build.limits["points"] = 2400

    assert army.breaches() == []


def test_zone_mortalis_stands_without_the_crusade_chart():
    army = Muster(chart="mortalis")
    army.take(army.primary, "veteran-squad")

    assert army.breaches() == []
