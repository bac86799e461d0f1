import re
from dataclasses import replace
from xml.etree import ElementTree

from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board import catalogue
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.board.marks import DoorLook, Pin
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import marker_points, sections_of

STRIPS, _, CORNERS = map(sections_of, pack().configurations)
DOOR = Piece("d", "door", 20, 20, 2, 1, number=21, rating=5)
PIECES = (Piece("w", "wall", 16, 20, 6, 2, name="<b>Keel</b>"), DOOR)


def words(svg, tag="text"):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}")]


def test_sections_are_numbered_and_marked_on_a_reconstruction():
    written = words(board_svg(CORNERS, top_side="B"))
    assert {*map(str, range(1, 17)), "Reconstruction"} <= set(written)
    assert (written.count("α"), written.count("β")) == (4, 12)
    assert [word for word in written if word in ("A", "B")] == ["B", "A"]
    assert not {"A", "B"} & set(words(board_svg(CORNERS)))


def test_pieces_carry_the_editors_hooks_and_names_stay_text():
    svg = board_svg(STRIPS, PIECES)
    groups = ElementTree.fromstring(svg).iterfind(".//*[@data-piece]")
    assert [group.get("data-piece") for group in groups] == ["w", "d"]
    assert words(svg, "title") == ["<b>Keel</b> (Wall)", "Door 21, Doorway (5), open"]
    assert {"21", "X5"} <= set(words(svg))
    assert "style=" not in svg


def test_every_change_of_state_shows_though_the_drawing_is_cached():
    looks = [DoorLook(state, hurt) for state in ("open", "closed") for hurt in (False, True)]
    drawings = [
        *(board_svg(STRIPS, PIECES, doors={21: look}) for look in [*looks, DoorLook("destroyed")]),
        board_svg([replace(STRIPS[0], dark=True), *STRIPS[1:]], PIECES),
        board_svg([replace(STRIPS[0], confined=3), *STRIPS[1:]], PIECES),
        board_svg(STRIPS, (PIECES[0], replace(DOOR, x=21))),
    ]
    assert len(set(drawings)) == len(drawings)


def test_a_marker_shows_its_value_owner_and_holder():
    svg = board_svg(markers=[Pin(4, 47.25, 47.25, value=2, owner="B", holder="A")])
    assert words(svg)[-3:] == ["B 2 VP", "4", "A"]
    assert words(svg, "title") == ["Marker 4, value 2, interfaced by B, controlled by A"]


def test_print_gives_each_walls_length_and_place():
    assert {'6"', "19"} <= set(words(board_svg(pieces=PIECES, for_print=True)))
    assert not {'6"', "19"} & set(words(board_svg(pieces=PIECES)))


def test_the_printed_key_explains_the_figures_round_the_edge():
    assert 'Walls start 14" in' in words(key_svg(pieces=PIECES, for_print=True))
    assert 'Walls start 14" in' not in words(key_svg(pieces=PIECES))


def test_the_key_gives_zones_no_side_until_they_are_taken():
    assert {"Deployment zones", "A", "B"} <= set(words(key_svg(STRIPS)))
    free = set(words(key_svg(STRIPS, zones_taken=False)))
    assert "Deployment zones" in free
    assert not {"A", "B"} & free


def tags_over_walls(svg):
    """Labels and tags are the rounded boxes; a wall's outline is four corners."""
    root = ElementTree.fromstring(svg)
    walls = []
    for group in root.iterfind(".//*[@data-piece]"):
        if group.get("data-piece").startswith("wall"):
            corners = [*map(float, re.findall(r"-?[\d.]+", group.find("{*}path").get("d")))]
            xs, ys = corners[::2], corners[1::2]
            walls.append((min(xs), min(ys), max(xs), max(ys)))
    tags = [
        [float(tag.get(name)) for name in ("x", "y", "width", "height")]
        for tag in root.iterfind(".//{*}rect[@rx]")
    ]
    assert walls
    assert len(tags) > 16
    return [
        (x, y)
        for x, y, across, down in tags
        for left, top, right, bottom in walls
        if min(x + across, right) - max(x, left) > 0.5 and min(y + down, bottom) - max(y, top) > 0.5
    ]


def test_labels_and_tags_keep_off_the_walls():
    pins = [Pin(n, *at, value=2) for n, at in enumerate(marker_points("terminal-control"), 1)]
    for seed in ("a", "b", "gun-deck", "vault"):
        pieces = generate(seed)
        for sections in (STRIPS, CORNERS):
            assert tags_over_walls(board_svg(sections, pieces, pins, top_side="A")) == []


def test_the_key_lists_only_what_is_drawn():
    assert key_svg() == ""
    written = words(key_svg(STRIPS, PIECES, doors={21: DoorLook("closed")}))
    assert {"Wall", "Closed", "Abyssal Darkness", "Confined Space (8)"} <= set(written)
    assert not {"Destroyed", "Barricade", "Objective Marker 1"} & set(written)


def test_the_example_layout_draws_whole_and_as_a_thumbnail():
    [(_, name, table, pieces)] = catalogue.example_layouts()
    assert "16" in words(catalogue.layout_svg(table, pieces, name, (315, 314)))
    assert "16" not in words(catalogue.layout_svg(table, pieces, name, (150, 150)))
    assert "Barricade" in words(catalogue.key_svg(pieces, 300))
