from fractions import Fraction
from itertools import product

import pytest

from rulesdata.hostile_battlefields import rolls, wording
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.profiles import Profile

TITAN, KNIGHT = Profile(8), Profile(5, knight=True)


def roll(slug):
    return pack().rolls[slug]


@pytest.mark.parametrize(
    ("slugs", "faces", "striking"),
    [
        (
            "rumbling-ruins unstable-footing tunnel-collapse burrowing-wyrms stampeding-herd "
            "techno-toxins rumbling-machinery automated-defences",
            10,
            [1, 2],
        ),
        ("solar-interference vox-ghosts shifting-dunes", 10, [9, 10]),
        ("death-throes industrial-quarries reactor-detonation", 10, [1]),
        ("mine-fields chain-reactions hull-breach life-eater", 6, [6]),
        ("pitfalls timeline-distortion firestorm burning-sands", 6, [5, 6]),
        (
            "lightning-strikes-test sudden-eruptions rapid-evaporation gas-pocket "
            "toppling-cargo-containers",
            6,
            [4, 5, 6],
        ),
        ("hidden-depths", 6, [1]),
        ("illusion-of-space", 6, [1, 3, 5]),
        ("raining-fire", 10, [8, 9, 10]),
        ("wild-animals", 10, [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_the_faces_that_strike_and_their_odds(slugs, faces, striking):
    for each in map(roll, slugs.split()):
        assert each.dice.faces == faces
        thrown = (rolls.throw(each, TITAN, [face]) for face in range(1, faces + 1))
        assert [dice[0] for dice in thrown if rolls.resolve(each, TITAN, dice).struck] == striking
        assert rolls.chance(each, TITAN) == Fraction(len(striking), faces)


@pytest.mark.parametrize(("scale", "percent"), [(1, 0), (6, 15), (8, 28), (10, 45), (20, 100)])
def test_the_odds_of_falling_into_a_chasm_and_of_climbing_out(scale, percent):
    assert rolls.chance(roll("broken-earth"), Profile(scale)) * 100 == percent
    assert rolls.chance(roll("broken-earth-climb"), Profile(scale)) * 100 == 100 - percent


def test_a_total_equal_to_scale_falls_in_and_stays_in():
    fall, climb = roll("broken-earth"), roll("broken-earth-climb")
    assert [rolls.resolve(fall, TITAN, [4, n]).change for n in (4, 5)] == ["burning", ""]
    assert [rolls.resolve(climb, TITAN, [4, n]).change for n in (4, 5)] == ["", "climbed-out"]


@pytest.mark.parametrize("scale", [1, 6, 10, 11, 15])
def test_fire_and_beasts_go_by_scale_and_count_knights_as_three(scale):
    fire, beasts = roll("raining-fire"), roll("wild-animals")
    assert rolls.chance(fire, Profile(scale)) == Fraction(max(11 - scale, 0), 10)
    assert rolls.chance(beasts, Profile(scale)) == Fraction(min(scale, 10), 10)
    assert rolls.chance(fire, Profile(scale, knight=True)) == Fraction(8, 10)
    assert rolls.chance(beasts, Profile(scale, knight=True)) == Fraction(3, 10)


def test_circumstances_add_to_a_roll():
    steam, dunes = roll("rapid-evaporation"), roll("shifting-dunes")
    cases = ([], ["strong"], ["large"], ["strong", "large"])
    assert [rolls.chance(steam, None, each) * 6 for each in cases] == [3, 4, 4, 5]
    assert rolls.chance(dunes, TITAN, ["backing-up"]) == Fraction(2, 5)
    assert [rolls.resolve(dunes, TITAN, [n], ["backing-up"]).struck for n in (6, 7, 10)] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("slug", ["poisonous-fog", "pitch-black"])
def test_sight_is_three_d10_and_scale(slug):
    outcome = rolls.resolve(roll(slug), KNIGHT, [1, 4, 10])
    assert (outcome.total, outcome.change) == (20, "sight")
    assert 'reach 20"' in outcome.text
    assert wording.odds_for(roll(slug), TITAN) == "11 to 38, 24.5 on average"
    assert wording.general_odds(roll(slug)) == "16.5 + Scale on average"


def test_a_player_has_one_reactor_or_two():
    reactors = roll("auxiliary-plasma-reactors")
    assert [rolls.resolve(reactors, None, [n]).total for n in (1, 2, 3)] == [1, 1, 2]
    assert rolls.spread(reactors, None) == {1: Fraction(2, 3), 2: Fraction(1, 3)}


def test_later_dice_are_asked_for_only_if_it_strikes():
    wyrms = roll("burrowing-wyrms")
    asked = [str(rolls.next_dice(wyrms, TITAN, each)) for each in ([], [2], [2, 1])]
    assert asked == ["D10", "D3", "D6"]
    assert rolls.next_dice(wyrms, TITAN, [3]) is None
    assert rolls.throw(wyrms, TITAN, die=lambda faces: 2) == (2, 2, 2)
    text = rolls.resolve(wyrms, TITAN, [2, 1, 5]).text
    assert '1 Strength 8 hit. It moves 5"' in text


@pytest.mark.parametrize("thrown", [[], [0], [11], [2], [2, 4, 1], [3, 1], [2, 1, 1, 1]])
def test_impossible_dice_are_refused(thrown):
    with pytest.raises(rolls.BadRoll):
        rolls.resolve(roll("burrowing-wyrms"), TITAN, thrown)


def test_a_roll_against_scale_needs_a_unit():
    with pytest.raises(rolls.BadRoll, match="Scale"):
        rolls.resolve(roll("raining-fire"), None, [4])


@pytest.mark.parametrize(
    ("slug", "change"),
    [
        ("radiation-barrage", "shield-lost"),
        ("strange-geology", "geology-token"),
        ("bio-sludge", "sludge-token"),
        ("bio-sludge-rest", "sludge-cleared"),
    ],
)
def test_some_effects_need_no_dice(slug, change):
    assert rolls.throw(roll(slug), TITAN) == ()
    assert rolls.resolve(roll(slug), TITAN).change == change


def test_whom_a_roll_concerns():
    def concerned(slug, *units):
        return [rolls.concerns(roll(slug), unit) for unit in units]

    assert concerned("mine-fields", TITAN, KNIGHT) == [True, False]
    assert concerned("death-throes", TITAN, KNIGHT) == [False, True]
    assert concerned("automated-defences", TITAN, KNIGHT) == [True, True]
    scales = [Profile(scale) for scale in (5, 6, 10, 11)]
    assert concerned("hull-breach-light", *scales) == [True, False, False, False]
    assert concerned("hull-breach-heavy", *scales) == [False, True, True, False]


def test_every_outcome_is_fully_worded():
    for each, pick in product(pack().rolls.values(), (lambda faces: 1, lambda faces: faces)):
        text = rolls.resolve(each, TITAN, rolls.throw(each, TITAN, die=pick)).text
        assert text.endswith(".")
        assert not set(text) & set("<>{}[]"), each.slug
