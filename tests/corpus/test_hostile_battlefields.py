"""A battlegroup built on the community's Adeptus Titanicus data, taken to the tracker."""

import pytest

from battles.models import FrozenArmy
from battles.models import Seat as SeatRow
from rosters.builder.draft import finish
from rosters.engine import edits
from rosters.source.document import Details, Source
from rosters.source.resolve import resolve
from rulesdata.army import dump_army
from rulesdata.hostile_battlefields.profiles import Profile
from tests.battles.tabletop import text_of
from tests.corpus.test_army_data import CORPUS, game, openings
from tests.hostile_battlefields.tabletop import open_on
from tests.zone_mortalis.test_armies import waive

pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")

NOT_UNITS = ("Thermal Mines", "Plasma Generator", "Loyalist")


def battlegroup(*names):
    [faction] = (each for each in game("titanicus").factions if each.name == "Battlegroup")
    build, force = next(openings(faction))
    options = {option.entry.name: option for option in force.menu.choices}
    lines = [edits.add(force, options[name]) for name in names]
    return resolve(finish(Source(Details("Trial", points_limit=3000)), build, lines).source)


def test_each_titan_of_a_maniple_reaches_the_tracker_and_no_stratagem_does(owner):
    army = battlegroup("Venator Light Maniple", "Cerastus Knight Banner", *NOT_UNITS)
    assert {"Venator Light Maniple", *NOT_UNITS} <= {unit.name for unit in army.units}
    a = open_on(owner, "the-dark-sentry", units=())
    frozen = FrozenArmy.objects.create(document=dump_army(army))
    seats = SeatRow.objects.filter(battle=a.battle, side__letter="A")
    seats.update(frozen=frozen, army_name="Army")
    assert {each.name: each.profile for each in a.view.details.engines} == {
        "Reaver Titan": Profile(8, False, 6, 9),
        "Warhound Titan 1": Profile(6, False, 8, 12),
        "Warhound Titan 2": Profile(6, False, 8, 12),
        "Cerastus Knight Banner": Profile(4, True, 12),
    }
    waive(a, "No weapons chosen yet")
    a.play("start")
    tracker = text_of(a.get("hostile_battlefields:play"))
    assert 'Warhound Titan 2 Scale 6 Speed left 8"/12"' in tracker
    assert not any(name in tracker for name in NOT_UNITS)
