"""A roster's keywords reach the helpers, and only another game's roster is warned of."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.battles.tabletop import text_of
from tests.freeplay.tabletop import open_battle

TENTH = "sys-352e-adc2-7639-d6a9"
UNITS = {"Riders": ("Mounted",), "Scouts": ("Infantry",), "Drake": ("Monster", "Fly")}


def roster(game_id):
    units = "".join(
        f'<selection id="{name}" name="{name}" type="unit" number="1"><categories>'
        + "".join(f'<category id="{each}" name="{each}"/>' for each in categories)
        + f'</categories><selections><selection id="{name}-1" name="Model" type="model" '
        + 'number="1"/></selections></selection>'
        for name, categories in UNITS.items()
    )
    return (
        f'<roster id="r" name="Example" gameSystemId="{game_id}" gameSystemName="Example game">'
        f'<forces><force id="f" name="Main"><selections>{units}</selections></force></forces>'
        "</roster>"
    )


def bring(owner, content, name="example.ros"):
    seat = open_battle(owner, "terrain-40k")
    upload = SimpleUploadedFile(name, content.encode())
    assert seat.post("bring", "A", file=upload).status_code == 302
    return seat, {unit.name: unit.id for unit in seat.view.side("A").army.units}


def ask(seat, page, **query):
    return text_of(seat.get(f"terrain_40k:{page}", **query))


@pytest.mark.parametrize(
    ("game_id", "is_warned"),
    [
        ("sys-352e-adc2-7639-d610", False),
        (TENTH, False),
        ("28ec-711c-d87f-3aeb", False),
        ("sys-9fe4-1dc3-b7c2-73cf", True),
    ],
    ids=["11th", "10th", "9th", "Heresy"],
)
def test_only_another_game_is_warned_of(owner, game_id, is_warned):
    seat, _ = bring(owner, roster(game_id))
    assert ("This roster is for Example game" in text_of(seat.get("armies"))) == is_warned


def test_a_mounted_unit_is_not_taken_for_infantry(owner):
    seat, ids = bring(owner, roster(TENTH))
    assert "Unit B cannot see Scouts" in ask(seat, "questions", A_unit=ids["Scouts"], A_dense="on")
    page = ask(seat, "questions", A_unit=ids["Riders"], A_dense="on")
    assert "Unit B sees Riders Visible No cover" in page
    page = ask(seat, "questions", A_keyword="OTHER", A_dense="on")
    assert "Unit B sees Unit A Visible No cover" in page
    seat.play("start")
    seat.play("name-unit", side="B", name="Bikes", keyword="OTHER")
    page = ask(seat, "play")
    assert "Riders Cannot hide" in page
    assert "Bikes Cannot hide" in page


def test_the_movement_helper_takes_a_units_keywords(owner):
    seat, ids = bring(owner, roster(TENTH))

    def move(name, **more):
        return ask(seat, "movement", unit=f"A:{ids[name]}", height="3", across="4", **more)

    assert 'Cross it Yes Costs 4"' in move("Scouts")
    assert 'Cross it Yes Costs 10"' in move("Riders")
    assert 'Cross it Yes Costs 4"' in move("Riders", keywords="MOBILE")
    assert "Be set up on top No" in move("Riders")
    assert "Be set up on top Yes" in move("Drake")


def test_a_text_list_is_said_to_be_assumed_infantry(owner):
    text = "Example list (100 points)\n\nOTHER DATASHEETS\n\nWalker (100 points)\n"
    seat, ids = bring(owner, text, "example.txt")
    assert "INFANTRY (assumed)" in ask(seat, "questions", A_unit=ids["Walker"])
