from xml.etree.ElementTree import fromstring

import pytest

from battles.table.pieces import Piece
from battles.table.svg import Frame, table_svg
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.drawing import legend_svg, terrain_layers
from battles.theatres.hive_war.deployment_map import MAP_BOX
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import KINDS

HAB = Piece("hab", "ruin", 20, 20, 12, 12, levels=2, number=4, name="<b>&")


def groups(pieces, ruins=None, **options):
    svg = table_svg((72, 48), terrain_layers(pieces, ruins, **options), title="", box=(400, 280))
    return {g.get("data-piece"): g for g in fromstring(svg).iterfind(".//*[@data-piece]")}


def words(group):
    return [text.text for text in group.iterfind("{*}text")]


@pytest.mark.parametrize("size", [(8, 5), (0.25, 0.25), (144, 0.25), (144, 144)])
def test_every_kind_is_one_light_group_with_streets_lowest(size):
    drawn = groups([Piece(kind, kind, 30, 20, *size, angle=30, levels=12) for kind in KINDS])
    assert (drawn.keys(), next(iter(drawn))) == (KINDS.keys(), "street")
    for group in drawn.values():
        assert 2 <= len(group) <= 9
        assert not any({"style", "class", "id"} & set(mark.attrib) for mark in group.iter())


def test_a_ruin_shows_its_name_as_text_and_its_number_and_levels():
    assert words(groups([HAB])["hab"]) == ["<b>&", "4", "+2"]


@pytest.mark.parametrize(
    ("state", "letters", "title", "key"),
    [
        ({"holder": "B"}, ["4", "B"], "held by B", "Held"),
        ({"holder": "contested"}, ["4", "A", "B"], "contested", "Contested"),
        ({"dangerous": True}, ["!", "4", "+2"], "Dangerous", "Dangerous"),
        ({"fortified": True}, ["4", "+2"], "Fortified", "Fortified"),
        ({"collapsed_in": 2}, ["4"], "collapsed", "Collapsed"),
    ],
)
def test_a_state_shows_without_colour(state, letters, title, key):
    ruins = {4: Ruin(4, "hab", **state)}
    group = groups([HAB], ruins)["hab"]
    assert [word for word in words(group) if word != HAB.name] == letters
    assert group[0].text.endswith(title)
    assert len(group) != len(groups([HAB])["hab"])
    assert key in legend_svg([HAB], ruins)
    assert key not in legend_svg([HAB])


def test_a_wrecked_building_is_drawn_as_its_new_ruin():
    building = Piece("silo", "building", 20, 20, 8, 8)
    assert words(groups([building])["silo"]) == []
    assert words(groups([building], {9: Ruin(9, "silo")})["silo"]) == ["9"]


def test_only_ruin_1_is_the_vital_ground():
    drawn = groups([HAB, Piece("first", "ruin", 40, 20, 9, 9, number=1)], vital_ground=True)
    assert [key for key, group in drawn.items() if "Vital" in group[0].text] == ["first"]


def test_no_line_or_note_of_the_mission_hides_a_ruins_number():
    ruin = Piece("a", "ruin", 36, 40, 10, 10, number=7)
    brief = Brief(mission="the-gauntlet", pieces=(ruin,))
    marks = list(fromstring(battlefield_svg(brief)).iter())
    words = [mark.text for mark in marks]
    assert words.index("7") > words.index("Entry")
    apart = float(marks[words.index("7")].get("x")) - float(marks[words.index("Entry")].get("x"))
    assert abs(apart) > 5 * Frame.fit(brief.table, MAP_BOX).scale
