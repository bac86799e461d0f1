"""Each asset's and stratagem's limits and rolls, against figures typed here from the rules."""

from fractions import Fraction

import pytest

from battles.theatres.hive_war.brief import Marker, Target
from battles.theatres.hive_war.play import actions, effects
from rulesdata.hive_war.pack import pack
from tests.battles.skirmish import Skirmish


def test_every_pick_is_tracked_or_acts_before_the_battle():
    cues = (*pack().actions.values(), *pack().reminders.values())
    tracked = {slug for cue in cues if cue.phases for slug in cue.picks}
    assert {*pack().assets, *pack().stratagems} - tracked == {
        "collapsed-sector", "preliminary-bombardment", "infiltrate",
    }  # fmt: skip


def test_every_figure_that_an_action_names_exists():
    for action in pack().actions.values():
        named = action.from_turn, action.at_least, action.at_most, action.removes_after
        for slug in action.picks:
            held = Skirmish(slug).held(slug)
            assert all(held.figure(name) for name in named if name)
            assert "<" not in actions.outcome_in_words(held, action, succeeded=True)


@pytest.mark.parametrize(
    ("pick", "action", "faces"),
    [
        ("vox-relay-station", "removal-roll", "1"),
        ("disruption-emitter", "removal-roll", "1"),
        ("ammo-cache", "draw-from-cache", "456"),
        ("forward-ammunition-drop", "draw-from-drop", "456"),
        ("melta-minefield", "melta-spent", "456"),
        ("frag-minefield", "frag-spent", "456"),
        ("frag-minefield", "frag-trigger", ""),
        ("graviton-snares", "snares-trigger", "1"),
        ("neutron-bomb", "neutron-trigger", "456"),
        ("auto-repair-servitor-clade", "blast-on-servitors", "456"),
        ("strategic-cogitator-array", "request", "23456"),
        ("contingency-device", "explode", ""),
    ],
)
def test_the_faces_that_remove_a_marker(pick, action, faces):
    for die in range(1, 7):
        play = Skirmish(pick, markers=(Marker(pick, 1, 5, 5),))
        play.use(pick, action, die)
        is_removed = str(die) in faces
        assert play.state(pick).is_gone == is_removed
        assert bool(effects.as_played(play.game, 1).side("A").markers) != is_removed
        assert bool(play.bars(pick, "take-off")) == is_removed


@pytest.mark.parametrize(
    ("pick", "action", "dice"),
    [
        ("vox-relay-station", "removal-roll", [2]),
        ("automated-turret", "turret-fires", []),
        ("sewer-access-point", "come-up", []),
        ("auto-repair-servitor-clade", "repair", []),
        ("wayfinder-device", "find-a-way", []),
        ("medicae-station", "treat", []),
        ("power-node", "patch-in", []),
        ("power-node", "patch-in-to-react", []),
    ],
)
def test_once_a_turn(pick, action, dice):
    play = Skirmish(pick)
    play.use(pick, action, *dice, ruins=(1,))
    assert "once a turn" in play.bars(pick, action, *dice, number=2)
    play.next_turn()
    play.use(pick, action, *dice)


@pytest.mark.parametrize(
    ("pick", "action", "dice"),
    [
        ("ammo-cache", "draw-from-cache", [3]),
        ("combat-engineers", "smoke", []),
        ("shroud-canister", "shroud", []),
    ],
)
def test_once_a_battle(pick, action, dice):
    play = Skirmish(pick)
    play.use(pick, action, *dice)
    play.next_turn()
    assert play.bars(pick, action, *dice) == "That is once a battle, and was done in turn 1."
    assert not play.state(pick).is_gone


@pytest.mark.parametrize(
    ("pick", "action"),
    [
        ("snipers-nest", "leave-nest"),
        ("contingency-device", "contingency"),
        ("automated-turret", "turret-penetrated"),
    ],
)
def test_what_removes_a_marker_with_no_roll(pick, action):
    play = Skirmish(pick)
    play.use(pick, action)
    assert "left play in turn 1" in play.bars(pick, action, number=2)


@pytest.mark.parametrize(
    ("pick", "action"),
    [("automated-turret", "turret-glanced"), ("tank-traps", "tank-traps-damaged")],
)
def test_the_second_hit_destroys_it_however_much_later(pick, action):
    play = Skirmish(pick)
    play.use(pick, action, number=1)
    play.next_turn()
    play.use(pick, action, number=1)
    assert not play.state(pick).is_gone
    play.use(pick, action, number=2)
    assert play.state(pick).is_gone


def test_a_cloud_clears_only_after_it_is_set_off():
    play = Skirmish("shroud-canister")
    assert "follows" in play.bars("shroud-canister", "shroud-clears")
    play.use("shroud-canister", "shroud")
    play.next_turn()
    play.use("shroud-canister", "shroud-clears")
    assert play.state("shroud-canister").is_gone


def test_each_sewer_passes_one_unit_a_turn():
    play = Skirmish("sewer-rats", targets=(Target("sewer-rats", rolled=1),))
    for marker in (1, 3):
        play.use("sewer-rats", "rats-come-up", marker=marker)
    assert "once a turn" in play.bars("sewer-rats", "rats-come-up", marker=1, number=2)
    assert "the 3 markers" in play.bars("sewer-rats", "rats-come-up", marker=4)
    play.next_turn()
    play.use("sewer-rats", "rats-come-up", marker=1)


def test_a_trap_is_gone_either_way_and_shows_only_itself():
    traps = "booby-traps"
    markers = tuple(Marker(traps, index, 10 * index, 7) for index in (1, 2, 3))
    play = Skirmish(traps, markers=markers, targets=(Target(traps, (2, 4), rolled=1),))
    play.use(traps, "spring-trap", 3, marker=1)
    assert play.words == 'sprang side A’s Booby Traps (marker 1 at 10", 7"): it fails'
    assert play.entries[-1].happening.ruins == ()
    assert "once a battle" in play.bars(traps, "spring-trap", 6, marker=1, number=2)
    assert "follows" in play.bars(traps, "trap-hits", 2, marker=1)
    play.use(traps, "spring-trap", 4, marker=3)
    play.use(traps, "trap-hits", 2, marker=3)
    assert play.words.endswith("2 hits")
    assert [marker.index for marker in effects.as_played(play.game, 1).side("A").markers] == [2]
    # To refuse a fifth trap would tell how many there are.
    play.use(traps, "spring-trap", 1, marker=5)


def test_demolition_waits_for_turn_two_and_is_spent_either_way():
    play = Skirmish("demolition", targets=(Target("demolition", (2,)),))
    assert "before turn 2" in play.bars("demolition", "demolish", 3)
    assert play.state("demolition").ruins == ()
    play.next_turn()
    play.use("demolition", "demolish", 3, ruins=(4,))
    assert [ruin.damage for ruin in play.game.ruins.values()] == [0, 3, 0, 0]
    assert "left play" in play.bars("demolition", "demolish", 3, number=2)


def test_demolition_finishes_a_battered_ruin():
    play = Skirmish("demolition")
    play.do("damage", ruin=1, lost=4)
    play.next_turn()
    assert "Say which ruin" in play.bars("demolition", "demolish", 2)
    play.use("demolition", "demolish", 3, ruins=(1,))
    assert play.words == "set off side A’s Demolition (ruin 1): 3 hits; ruin 1 collapsed"
    assert (play.ruin(1).damage, play.state("demolition").lost_with) == (6, None)


@pytest.mark.parametrize(
    ("action", "dice", "words"),
    [
        ("trigger-charges", [], "(ruin 3);"),
        ("blast-on-charges", [3], "no explosion"),
        ("blast-on-charges", [4], "3 hits"),
    ],
)
def test_charges_bring_their_ruin_down(action, dice, words):
    play = Skirmish("structural-charges")
    play.use("structural-charges", action, *dice, ruins=(3,))
    assert words in play.words
    assert play.ruin(3).collapsed_in == 1
    assert play.state("structural-charges").is_gone


def test_an_exploding_depot_stands():
    play = Skirmish("fuel-depot")
    play.use("fuel-depot", "explode", 4, ruins=(1,))
    assert "2 hits" in play.words
    assert play.ruin(1).collapsed_in is None
    assert not play.state("fuel-depot").is_gone


def test_a_hidden_node_surges_once_it_is_revealed():
    play = Skirmish("power-node")
    play.do("collapse", ruin=2)
    assert "collapsed" in play.bars("power-node", "patch-in", ruins=(2,))
    assert "only for the turn" in play.bars("power-node", "surge", 2)
    play.reveal("power-node", 2)
    play.use("power-node", "surge", 2)
    play.use("power-node", "surge-hits", 3)
    assert "once a battle" in play.bars("power-node", "surge", 1, number=2)


def test_wrecking_crew():
    crew = "wrecking-crew"
    play = Skirmish(crew, enemy=["fortified-position"])
    for number, die in enumerate((3, 4), 1):
        play.use(crew, "wreck", die, ruin=1, number=number)
    assert play.ruin(1).damage == 1
    assert play.bars(crew, "wreck", 4) == "Say which ruin."
    assert play.bars(crew, "breach-fortified", 5) == "No ruin is Fortified."
    play.reveal("fortified-position", 2, side="B")
    for action, needed in (("breach", 3), ("breach-fortified", 5)):
        play.use(crew, action, needed)
        assert "breaks in" in play.words
        play.use(crew, action, needed - 1, number=2)
        assert "charge fails" in play.words


def test_a_request_must_beat_the_turn_and_serves_whoever_makes_it():
    array = "strategic-cogitator-array"
    play = Skirmish(array, enemy=[array])
    play.next_turn()
    play.use(array, "request", 2)
    assert effects.cogitators_spent(play.game, "A") == 0
    play.use(array, "request", 3, number=2)
    play.use(array, "enemy-request", 6, side="B")
    assert [effects.cogitators_spent(play.game, side) for side in "AB"] == [2, 0]


@pytest.mark.parametrize(
    ("pick", "action", "turn", "models", "chance"),
    [
        ("power-node", "surge", 1, 1, Fraction(1, 3)),
        ("strategic-cogitator-array", "request", 5, 1, Fraction(1, 6)),
        ("graviton-snares", "snares-trigger", 1, 3, Fraction(91, 216)),
        ("neutron-bomb", "neutron-trigger", 1, 2, Fraction(3, 4)),
    ],
)
def test_odds(pick, action, turn, models, chance):
    held = Skirmish(pick).held(pick)
    assert actions.chance_of(held, pack().actions[action], turn, models) == chance


def test_any_die_of_a_pool_will_do_or_the_tables_word():
    for fields in ({"models": 3}, {"told": "success"}):
        play = Skirmish("graviton-snares")
        dice = (5, 1, 6) if "models" in fields else ()
        play.use("graviton-snares", "snares-trigger", *dice, **fields)
        assert play.state("graviton-snares").is_gone


def test_what_makes_no_sense_is_refused():
    play = Skirmish("ammo-cache", "medicae-station")
    assert "no such asset" in play.bars("ammo-cache", "take-off", side="B")
    assert "cannot do that" in play.bars("ammo-cache", "demolish", 3)
    assert "no ruin to reveal" in play.refusal("reveal", side="A", pick="ammo-cache", ruins=(1,))
    assert "no ruin 9" in play.bars("medicae-station", "treat", ruins=(9,))
    play.reveal("medicae-station", 1)
    assert "revealed on ruin 1" in play.bars("medicae-station", "treat", ruins=(2,))
