from dataclasses import replace

import pytest

from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.engines import Engine, engines_of
from battles.theatres.hostile_battlefields.map.editor import editor
from battles.theatres.hostile_battlefields.sheets.briefing import briefing
from rulesdata.army import Army, Detachment, Selection, Unit
from rulesdata.army import Profile as Line
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.profiles import Profile
from tests.battles.tabletop import text_of
from tests.hostile_battlefields.tabletop import open_on, send
from tests.zone_mortalis.test_armies import bring


def test_a_rolled_set_brings_its_three_effects_and_a_second_roll_is_stale(owner):
    a = open_on(owner, "roll", units=())
    brief = a.view.details
    assert brief.in_use == pack().effects_of(brief.battlefield)
    assert len(brief.effects) == 3
    assert send(a, "battlefield", battlefield="roll").status_code == 409
    assert send(a, "battlefield", battlefield="nowhere").status_code == 422
    assert a.view.details == brief


def test_any_effects_may_be_used_but_not_one_without_what_it_needs(owner):
    a = open_on(owner, "gargantuan-beasts", units=())

    def use(*effects):
        return send(a, "effects", seen="gargantuan-beasts", effects=effects)

    assert "Death Throes does nothing without Hunters Hunted" in text_of(
        use("wild-animals", "death-throes")
    )
    assert use().status_code == use("wild-animals", "luminous").status_code == 422
    assert use("wild-animals").status_code == 302
    a.play("start")
    assert use("wild-animals", "hunters-hunted").status_code == 422
    assert a.view.details.effects == ("wild-animals",)


def test_a_free_stratagem_is_announced(owner):
    a = open_on(owner, "espandor", units=())
    assert "each side has Artillery Bombardment" in text_of(a.get())


def test_reactors_are_rolled_for_each_side_and_the_map_counts_them(owner):
    a = open_on(owner, "plasmatic-infrastructure", units=())
    send(a, "reactors", side="A", die=1)
    send(a, "reactors", side="B", die=3)
    send(a, "reactors", side="B")
    assert send(a, "reactors", side="B", die=4).status_code == 422
    assert a.view.details.reactors == (("A", 1), ("B", 2))
    assert "Offrun Reservoirs" in text_of(a.get())
    [advice] = editor.problems(a.view)
    assert advice.message == "The players rolled 3 reactor buildings, and the map has 0."


def test_typed_units_are_checked_changed_and_removed(owner):
    a = open_on(owner, "")
    tall = a.view.details.engines[0]
    refused = send(a, "unit", side="A", unit="", name="<b>Slow", scale=8, speed=6, boosted=5)
    assert refused.status_code == 422
    assert 'value="&lt;b&gt;Slow"' in refused.text
    assert send(a, "unit", side="A", name="Tall", scale=8).status_code == 422
    send(a, "unit", side="A", unit=tall.id, seen=tall.stamp, name="Tall", scale=9)
    # Another phone, whose form was drawn before that save.
    late = send(a, "unit", side="A", unit=tall.id, seen=tall.stamp, name="Tall", scale=11)
    changed = a.view.details.engine(tall.id)
    assert (late.status_code, changed.profile) == (409, Profile(9))
    assert all(f'value="{kept}"' in late.text for kept in (11, changed.stamp))
    send(a, "unit", unit=tall.id, remove="1")
    assert [each.name for each in a.view.details.engines] == ["Quick", "Lances"]


def test_a_rosters_unit_has_no_scale_until_one_is_typed():
    army = Army("", detachments=(Detachment("", units=(Unit("1", "Titan"), Unit("2", "Titan"))),))
    typed = {"A-2": {"name": "", "scale": 8, "knight": False, "speed": 6, "boosted": 9}}
    assert [(each.name, each.profile) for each in engines_of("A", army, typed)] == [
        ("Titan (1)", None),
        ("Titan (2)", Profile(8, False, 6, 9)),
    ]


def test_a_rosters_maniple_gives_each_titan_and_its_stratagem_none(owner):
    line = Line("Scout", "Titan", (("Scale", "6"), ("Speed", '8"/12"')))
    maniple = Selection("Maniple", children=(Selection("Scout", number=2, profiles=(line,)),))
    a = open_on(owner, "volcanic-ground", units=())
    bring(a, Unit("m", "Maniple", selection=maniple), Unit("s", "Ploy", selection=Selection("")))
    first, second = a.view.details.engines
    assert first.profile == second.profile == Profile(6, False, 8, 12)
    send(a, "unit", side="A", unit=second.id, seen=second.stamp, scale=7)
    assert 'Scout 1 Titan, Scale 6, Speed 8"/12", from the roster' in text_of(a.get())
    assert "Scout 2 Titan, Scale 7" in text_of(a.get())


@pytest.mark.parametrize("battlefield", pack().battlefields)
def test_the_briefing_gives_the_effects_in_use_and_the_units(battlefield):
    effects = pack().effects_of(battlefield)
    tall = Engine("A+1", "A", "Tall", Profile(10, False, 4, 6))
    brief = Brief(
        battlefield=battlefield,
        effects=tuple(each.slug for each in effects),
        engines=(tall, replace(tall, id="B+1", side="B", name="Unknown", profile=None)),
    )
    printed = briefing(brief, "a4")
    assert all(words in printed for words in ("Tall", "Unknown", *(e.name for e in effects)))
