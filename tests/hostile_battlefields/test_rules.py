"""The pack, speeds, sight, Hit rolls and what a roster says of a unit."""

import pytest

from rulesdata import army
from rulesdata.hostile_battlefields.movement import speed_left
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.profiles import Profile, engines_of
from rulesdata.hostile_battlefields.shooting import Shot, in_sight, sight_range, to_hit

TITAN, KNIGHT = Profile(8, False, 6, 9), Profile(3, True, 11)


def test_the_pack_is_whole():
    assert [each.number for each in pack().battlefields.values()] == list(range(1, 22))
    assert {len(pack().effects_of(slug)) for slug in pack().battlefields} == {3}
    assert len({effect.name for effect in pack().effects.values()}) == 62
    assert sum(bool(each.group) for each in pack().battlefields.values()) == 8
    assert len(pack().rolls) == sum(len(effect.rolls) for effect in pack().effects.values())
    for effect in pack().effects.values():
        assert {roll.phase for roll in effect.rolls} <= set(effect.phases)
        assert {pack().effects[slug].battlefield for slug in effect.needs} <= {effect.battlefield}


def test_two_effects_give_a_free_stratagem():
    assert {e.slug: e.stratagem for e in pack().effects.values() if e.stratagem} == {
        "hidden-enemies": "Titan Hunter Infantry",
        "electrical-storms": "Artillery Bombardment",
    }


@pytest.mark.parametrize(
    ("in_use", "unsupported"),
    [
        ("quenching-the-flames", "quenching-the-flames"),
        ("quenching-the-flames smoke-and-ash", ""),
        ("quenching-the-flames-drooth firestorm", "quenching-the-flames-drooth"),
        ("hunters-hunted death-throes", "hunters-hunted"),
        ("wild-animals death-throes", "death-throes"),
        ("wild-animals hunters-hunted death-throes", ""),
    ],
)
def test_some_effects_need_another(in_use, unsupported):
    assert [each.slug for each in pack().unsupported(in_use.split())] == unsupported.split()


@pytest.mark.parametrize(
    ("unit", "state", "left"),
    [
        (TITAN, {"geology": 1}, (4, 7, False)),
        (TITAN, {"geology": 4}, (0, 1, False)),
        (TITAN, {"geology": 5}, (0, 0, True)),
        (Profile(10, False, 4, 6), {"geology": 3}, (0, 0, True)),
        (KNIGHT, {"geology": 5}, (1, None, False)),
        (KNIGHT, {"geology": 6}, (0, None, True)),
        (TITAN, {"sludge": 2}, (4, 7, False)),
        (TITAN, {"sludge": 9}, (0, 0, False)),
        (KNIGHT, {"sludge": 2}, (11, None, False)),
        (KNIGHT, {"in_use": ["ocean-planet"]}, (5.5, None, False)),
        (Profile(6, False, 12, 13), {"in_use": ["flooded-battlefield"]}, (12, 12, False)),
        (Profile(6), {"geology": 9}, None),
    ],
)
def test_the_speed_left(unit, state, left):
    assert speed_left(unit, **state) == left


def test_firing_or_venting_gives_a_target_away_in_the_dark_but_not_in_fog():
    ranges = {
        slug: (sight_range([slug], 20), sight_range([slug], 20, revealed=True))
        for slug in ("unnatural-darkness", "pitch-black", "poisonous-fog", "luminous")
    }
    assert list(ranges.values()) == [(12, None), (20, None), (20, 20), (None, None)]
    assert in_sight(["unnatural-darkness"], 12)
    assert not in_sight(["unnatural-darkness"], 12.1)


@pytest.mark.parametrize(
    ("slug", "shot", "total"),
    [
        ("skies-on-fire", Shot(TITAN, 30), 0),
        ("skies-on-fire", Shot(TITAN, 30.1), -1),
        ("luminous", Shot(TITAN, 9, near_centre=True), 1),
        ("luminous", Shot(TITAN, 9, near_edge=True), -1),
        ("luminous", Shot(TITAN, 9, near_centre=True, near_edge=True), 0),
        ("pollen-dust", Shot(KNIGHT, 9, cloud_scale=5, cloud_inches=5), -1),
        ("pollen-dust", Shot(KNIGHT, 9, cloud_scale=5, cloud_inches=5.1), 0),
        ("pollen-dust", Shot(KNIGHT, 9, cloud_scale=4), 0),
        ("pollen-dust", Shot(TITAN, 9, cloud_scale=8), 0),
        ("pollen-dust", Shot(KNIGHT, 1, cloud_scale=8, melee=True), 0),
        ("smoke-and-ash", Shot(TITAN, 16), -1),
        ("smoke-and-ash", Shot(TITAN, 16.1), -2),
        ("smoke-and-ash", Shot(TITAN, 20, quenched=True), 0),
        ("flooded-battlefield", Shot(KNIGHT, 9), -1),
        ("flooded-battlefield", Shot(TITAN, 9), 0),
        ("ocean-planet", Shot(KNIGHT, 9), -1),
        ("ocean-planet", Shot(KNIGHT, 1, melee=True), 0),
        ("hidden-depths", Shot(TITAN, 9, deep_water=True), -1),
        ("hidden-depths", Shot(TITAN, 9, steaming=True), 0),
        ("steam-clouds", Shot(TITAN, 9, steaming=True), -1),
        ("canopy-cover", Shot(Profile(5), 9, near_terrain=True, obscured_modifier=-3), -3),
        ("canopy-cover", Shot(Profile(6), 9, near_terrain=True, obscured_modifier=-3), 0),
        ("illusion-of-space", Shot(TITAN, 9, short_accuracy=1, long_accuracy=-1), 1),
        ("illusion-of-space", Shot(TITAN, 9, short_accuracy=1, long_accuracy=-1, swapped=True), -1),
        ("illusion-of-space", Shot(TITAN, 40, short_accuracy=1, long_range=True, swapped=True), 1),
    ],
)
def test_a_modifier_to_hit(slug, shot, total):
    assert to_hit([slug], shot).total == total


def test_modifiers_are_itemised_and_totalled():
    shot = Shot(TITAN, 40, deep_water=True, steaming=True, long_range=True, long_accuracy=1)
    found = to_hit([each.slug for each in pack().effects_of("flooded-cities")], shot)
    items = [(each.name, each.value) for each in found.items]
    assert items == [("Accuracy", 1), ("Hidden Depths", -1), ("Steam Clouds", -1)]
    assert found.total == -1


def unit(*lines, name="Example"):
    engines = (army.Profile(name, "Engine", (("Speed", sp), ("Scale", sc))) for sp, sc in lines)
    models = tuple(army.Selection("Model", profiles=(engine,)) for engine in engines)
    return army.Unit("1", name, selection=army.Selection(name, children=models))


@pytest.mark.parametrize(
    ("given", "profile"),
    [
        (unit(('6"/9"', "8")), TITAN),
        (unit(("11'", "3 (Grandis)")), KNIGHT),
        (unit(('12"', "4 (Grandis)"), ('10"', "3 (Grandis)")), Profile(4, True, 10)),
        (unit(("", "3"), name="Knight Banner"), Profile(3, True)),
        (unit(('6"', "")), None),
        (army.Unit("1", "Typed"), None),
    ],
)
def test_a_profile_comes_from_the_roster(given, profile):
    assert engines_of(given) == ([(given.name, profile)] if profile else [])


def test_a_maniple_is_split_into_its_titans_and_banners():
    def member(name, number, speed, scale):
        engine = army.Profile(name, "Engine", (("Speed", speed), ("Scale", scale)))
        return army.Selection(name, number=number, profiles=(engine,))

    members = (member("Reaver", 2, '6"/9"', "8"), army.Selection("Legion"))
    members += (member("Banner", 1, '11"', "3"),)
    maniple = army.Unit("1", "Maniple", selection=army.Selection("Maniple", children=members))
    assert engines_of(maniple) == [("Reaver 1", TITAN), ("Reaver 2", TITAN), ("Banner", KNIGHT)]
