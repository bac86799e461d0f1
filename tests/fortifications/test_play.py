"""Doors, damage, bunkers and wire, replayed with no database on the example's defences."""

import datetime
from dataclasses import replace

import pytest

from battles.log import DoesNotApply, Entry
from battles.play.turns import EndTurn, Start
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.demo import CONCEALED, STRUCTURES
from battles.theatres.fortifications.play.bunkers import Reveal, Search, is_found
from battles.theatres.fortifications.play.doorways import doors_of
from battles.theatres.fortifications.play.replay import REFEREE
from battles.theatres.fortifications.play.wire import OutOfWire, Tear, WireTest, caught
from battles.theatres.fortifications.play.works import Damage, SetCondition, SetDoor, Works
from battles.theatres.fortifications.story import story

HOLD, TOWER, WALL, NEXT_WALL, WIRE, MARKER, _ = STRUCTURES
PUBLIC = Brief(structures=STRUCTURES)
OWNERS = replace(PUBLIC, concealed=CONCEALED, known=("A",))
DOORS = doors_of(STRUCTURES)
NOON = datetime.datetime(2026, 1, 1, 12, tzinfo=datetime.UTC)


def played(*plays, brief=PUBLIC):
    entries = [Entry(str(n), play, "A", "A", NOON) for n, play in enumerate((Start(), *plays))]
    return REFEREE.replay(brief, entries)


def destroy(structure, part="", turn=1):
    return SetCondition(turn=turn, structure=structure.number, part=part, to="destroyed")


def doors(structure, works):
    return {d.key: works.position(d) for d in DOORS.values() if structure in d.structures}


def test_two_walls_that_meet_have_one_door_between_them():
    works = Works.after(played(SetDoor(turn=1, door="3-shared-4", to="open")), 1)
    assert doors(WALL, works) == {"3-door-1": "shut", "3-shared-4": "open"}
    assert doors(NEXT_WALL, works) == {"4-door-1": "shut", "3-shared-4": "open"}


def test_destroying_a_wall_opens_both_ends_and_neither_can_be_shut():
    game = played(destroy(WALL), SetDoor(turn=1, door="3-shared-4", to="shut"))
    works = Works.after(game, 1)
    assert set(doors(WALL, works).values()) == {"destroyed"}
    assert doors(NEXT_WALL, works) == {"4-door-1": "shut", "3-shared-4": "destroyed"}
    assert list(game.flagged.values()) == ["That door went with its structure."]


def test_trapdoors_and_interior_doors_are_armour_15_and_others_as_the_datafax_says():
    keys = "2-trapdoor-1", "1-interior-1", "1-interior-2", "2-door-1", "1-door-1"
    assert [DOORS[key].armour for key in keys] == [15, 15, 15, 16, None]


def test_a_door_holds_into_later_turns_and_earlier_turns_keep_theirs():
    game = played(
        SetDoor(turn=1, door="2-door-1", to="open"),
        EndTurn(turn=1),
        EndTurn(turn=2),
        SetDoor(turn=3, door="2-door-1", to="destroyed"),
    )
    seen = [Works.after(game, turn).position(DOORS["2-door-1"]) for turn in range(4)]
    assert seen == ["shut", "open", "open", "destroyed"]


def test_a_stronghold_is_destroyed_only_with_its_third_part():
    falls = [destroy(HOLD, part) for part in HOLD.parts]
    states = [Works.after(played(*falls[:n]), 1).overall(HOLD) for n in range(4)]
    assert states == ["intact", "damaged", "damaged", "destroyed"]
    assert played(destroy(HOLD)).flagged


def test_a_relay_falls_with_its_tower_but_not_the_tower_with_it():
    assert Works.after(played(destroy(TOWER)), 1).condition(TOWER, "Command relay") == "destroyed"
    assert Works.after(played(destroy(TOWER, "Command relay")), 1).overall(TOWER) == "damaged"


@pytest.mark.parametrize(
    ("initiative", "worse", "highest"),
    [(3, False, 3), (3, True, 2), (1, True, 0), (6, False, 5), (10, False, 5), (10, True, 4)],
)
def test_the_dice_that_find_bunkers_and_escape_wire(initiative, worse, highest):
    for die in range(1, 7):
        roll = {"turn": 1, "initiative": initiative, "dice": (die,)}
        game = played(
            Search(structure=MARKER.number, ran=worse, **roll),
            WireTest(side="B", model="Nob", wholly=worse, **roll),
        )
        assert is_found(game, MARKER, 1) == (not caught(game, 1)) == (die <= highest)


@pytest.mark.parametrize(("ram", "tearing"), [(False, [6]), (True, [4, 5, 6])])
def test_the_dice_that_tear_wire(ram, tearing):
    rolls = (Tear(structure=WIRE.number, ram=ram, dice=(die,)) for die in range(1, 7))
    assert [each.dice[0] for each in rolls if each.is_torn] == tearing


def test_a_model_stays_caught_until_it_passes_or_is_removed():
    def test(turn, nth, die, model="Nob", side="B"):
        return WireTest(turn=turn, nth=nth, side=side, model=model, initiative=3, dice=(die,))

    game = played(
        test(1, 1, 4),
        test(1, 2, 6, side="A"),
        EndTurn(turn=1),
        test(2, 3, 3, model="nob"),
        EndTurn(turn=2),
        OutOfWire(turn=3, nth=4, side="A", model="Nob"),
    )
    assert [[e.side for e in caught(game, turn)] for turn in (1, 2, 3)] == [["B", "A"], ["A"], []]


def test_only_the_owner_reveals_and_the_record_overrules_what_was_sent():
    sent = Reveal(turn=1, structure=MARKER.number, bunkers=1, occupants="Nobody")
    with pytest.raises(DoesNotApply, match="Only side A"):
        sent.completed(replace(PUBLIC, known=("B",)))
    reveal = sent.completed(OWNERS)
    assert (reveal.bunkers, reveal.occupants) == (3, "Example squad")
    for brief in (PUBLIC, OWNERS):
        works = Works.after(played(reveal, destroy(MARKER, "Bunker 3"), brief=brief), 1)
        assert (len(works.parts(MARKER)), works.overall(MARKER)) == (3, "damaged")


def test_a_marker_with_no_record_takes_its_owners_word():
    unrecorded = replace(PUBLIC, known=("A",))
    assert Reveal(structure=MARKER.number, bunkers=2).completed(unrecorded).bunkers == 2
    with pytest.raises(DoesNotApply, match="Say how many"):
        Reveal(structure=MARKER.number).completed(unrecorded)


def test_nothing_harms_bunkers_before_they_are_in_the_open():
    [reason] = played(destroy(MARKER, "Bunker 1")).flagged.values()
    assert reason.startswith("Nothing can be done")


def test_the_story_tells_what_fell_and_keeps_unfound_bunkers_until_settled():
    hit = Damage(turn=1, structure=WALL.number, result="Cracked")
    game = played(hit, EndTurn(turn=1), destroy(WALL, turn=2))
    told = story(game, OWNERS, (400, 300), is_settled=False)
    assert [scene.changes for scene in told.scenes] == [
        ("Example wall 3: Cracked.",),
        ("Example wall 3 was destroyed.",),
    ]
    assert (told.series[0].values, told.secrets) == ({"A": (7, 7, 6)}, ())
    assert told.series[0].columns == ("Start", "Turn 1", "Turn 2")
    secret = story(game, OWNERS, (400, 300), is_settled=True).secrets[1]
    assert secret.words == "1 bunker holding Example weapon team, 2 models. Never revealed."
