"""The board's Map page, through its routes."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.services.acting import Actor, acting
from battles.services.pieces import replace_pieces
from battles.table.pieces import Piece, gap
from battles.terrain import demo
from battles.terrain.models import Layout, OwnedTerrain
from battles.theatres.zone_mortalis.board.kinds import KINDS
from tests.battles import tabletop
from tests.battles.tabletop import field, text_of
from tests.map.test_browser import Hands
from tests.zone_mortalis.tabletop import open_battle

# One wall across the board at 17" to 19", with a standard door and a wide one in it.
BULKHEAD = (
    Piece("west", "wall", 5, 18, 10, 2),
    Piece("hatch", "door", 11, 18, 2, 1, number=1),
    Piece("middle", "wall", 26, 18, 28, 2),
    Piece("gate", "door", 42, 18, 4, 1, number=2),
    Piece("east", "wall", 46, 18, 4, 2),
)
ACROSS_IT = {"from_x": 11, "from_y": 12, "to_x": 11, "to_y": 24}


@pytest.fixture
def laid(a):
    seat = a.battle.seats.get(side__letter="A")
    with acting(Actor(a.battle.pk, a.client.player, seat.pk)) as act:
        replace_pieces(act, BULKHEAD)
    return a


def page(seat, **query):
    return seat.get("zone_mortalis:map", **query)


def post(seat, route, /, **data):
    return seat.post(f"zone_mortalis:{route}", **data)


def pieces(seat):
    return {piece.id: piece for piece in seat.view.pieces}


def plan(seat):
    return {replace(piece, id="", version=0) for piece in seat.view.pieces}


def send(seat, piece_id, action="change", **changes):
    piece = pieces(seat)[piece_id]
    data = vars(piece) | {"action": action, "piece": piece.id, "seen": piece.version}
    return post(seat, "piece", **data | changes)


def undo(seat):
    html = page(seat).content.decode()
    url = re.search(r'action="([^"]+)"[^>]*id="map-undo"', html)[1]
    name, value = re.search(r'id="undo" name="(\w+)" value="([^"]+)"', html).groups()
    return seat.client.post(url, {"action": "put-back", name: value})


def measured(seat, **query):
    return text_of(seat.get("zone_mortalis:measure", **ACROSS_IT | query))


def test_a_seed_gives_the_same_board_and_generating_is_undone(a, b, stranger):
    post(a, "generate")
    first, seed = plan(a), re.search(r"Seed: (\S+)", text_of(page(b)))[1]
    elsewhere = open_battle(stranger, mission="sector-sweep")
    post(elsewhere, "generate", seed=seed)
    assert plan(elsewhere) == first
    post(b, "generate")
    assert plan(a) != first
    undo(a)
    assert plan(a) == first
    assert a.view.details.seed == seed


def test_each_theatre_takes_its_own_from_the_shelf_and_the_layouts(a):
    assert post(a, "generate", owned="on").status_code == 422
    demo.load(a.client.player)
    city = tabletop.open_battle(a.client)
    assert post(a, "generate", owned="on", seed="mine").status_code == 302
    owned = {(line.kind, *sorted((line.width, line.depth))) for line in OwnedTerrain.objects.all()}
    assert {(p.kind, *sorted((p.width, p.depth))) for p in plan(a)} <= owned
    ruin, door = (OwnedTerrain.objects.filter(kind=kind).last() for kind in ("ruin", "door"))
    assert post(a, "piece", action="add", line=ruin.public_id).status_code == 422
    assert post(a, "piece", action="add", line=door.public_id).status_code == 302
    assert (a.view.pieces[-1].name, a.view.pieces[-1].width) == (door.name, door.width)

    post(a, "doors", span="", rating=5)
    post(a, "save-layout", name="Brig")
    saved, board = Layout.objects.get(name="Brig"), plan(a)
    assert "Zone Mortalis" in text_of(a.client.get(saved.get_absolute_url()))
    assert "Brig" in text_of(a.client.get(reverse("terrain:layouts")))
    assert "Brig" not in text_of(city.get("hive_war:map"))
    assert city.post("hive_war:use-layout", layout=saved.public_id).status_code == 422
    post(a, "generate")
    post(a, "use-layout", layout=saved.public_id)
    assert plan(a) == board


def test_new_pieces_stand_clear_and_only_doors_are_numbered(laid):
    for kind in KINDS:
        others = laid.view.pieces
        post(laid, "piece", action="add", kind=kind)
        new = laid.view.pieces[-1]
        assert (new.kind, new.number) == (kind, 3 if kind == "door" else 0)
        assert min(gap(new.outline, other.outline) for other in others) >= 1
    assert post(laid, "piece", action="add", kind="ruin").status_code == 422


def test_pieces_take_only_right_angles(laid):
    refused = send(laid, "west", angle=45)
    assert (refused.status_code, field(refused, "angle")) == (422, "45")
    send(laid, "west", angle=-90)
    assert pieces(laid)["west"].angle == 270


def test_removals_are_undone_last_first(laid, b):
    send(laid, "gate", rating=6, name="<b>Gate")
    gate = pieces(laid)["gate"]
    send(laid, "gate", "remove")
    send(b, "west", "remove")
    post(b, "piece", action="add", kind="door")
    undo(laid)
    assert "west" in pieces(laid)
    assert "Removed &lt;b&gt;Gate" in page(b).content.decode().replace("<bdi>", "")
    undo(b)
    assert replace(pieces(laid)["gate"], version=0) == replace(gate, number=3, version=0)
    assert 'id="undo"' not in page(b).content.decode()
    assert post(b, "piece", action="put-back", removal="gone").status_code == 409


def test_doorway_values_are_set_for_all_by_width_or_one_by_one(laid):
    def ratings():
        return [pieces(laid)[door].rating for door in ("hatch", "gate")]

    post(laid, "doors", span="", rating=4)
    post(laid, "doors", span="4", rating=7)
    assert ratings() == [4, 7]
    send(laid, "hatch", rating="")
    for bad in ({"span": "3", "rating": 2}, {"span": "", "rating": -1}):
        assert post(laid, "doors", **bad).status_code == 422
    assert ratings() == [0, 7]


def seen_marker(seat):
    return {"piece": "marker-1", "seen": field(page(seat, piece="marker-1"), "seen")}


def test_the_later_of_two_moves_of_a_marker_is_refused(laid, b):
    seen = seen_marker(b)
    post(laid, "piece", action="change", x=11, y=30, **seen_marker(laid))
    for action in ("change", "remove"):
        late = post(b, "piece", action=action, x=5, y=5, **seen)
        assert late.status_code == 409
        assert "Objective Marker 1 has just been moved" in text_of(late)
    assert b.view.details.markers[0] == (11, 30)
    post(b, "piece", action="change", x=5, y=5, **seen_marker(b))
    assert b.view.details.markers[0] == (5, 5)


def test_a_marker_is_moved_and_put_back(laid, b):
    before = laid.view.details.markers
    post(laid, "piece", action="change", x=11, y=30, **seen_marker(laid))
    assert b.view.details.markers == ((11, 30), *before[1:])
    # Straight through the hatch from the top zone's edge at 12", and 6" from the bottom one's.
    assert re.search(r'Marker 1 11", 30" · moved 18" 6"', text_of(page(b)))
    assert post(b, "piece", action="change", piece="marker-1", x=49, y=3).status_code == 422
    assert post(b, "piece", action="change", piece="marker-9", x=4, y=3).status_code == 409
    post(b, "piece", action="remove", **seen_marker(b))
    assert laid.view.details.markers == before


def test_conduits_are_chosen_where_the_mission_has_them(a):
    assert post(a, "conduits", conduits_seen="", sections=[1]).status_code == 422
    sweep = open_battle(a.client, mission="sector-sweep")
    seen = field(page(sweep), "conduits_seen")
    assert post(sweep, "conduits", conduits_seen=seen, sections=[17]).status_code == 422
    post(sweep, "conduits", conduits_seen=seen, sections=[16, 1])
    assert post(sweep, "conduits", conduits_seen=seen, sections=[2]).status_code == 409
    assert sweep.view.details.conduits == (1, 16)
    post(sweep, "conduits", conduits_seen="1-16", reset="1")
    assert sweep.view.details.conduits == (6, 7, 10, 11)


def test_measuring_goes_round_walls_and_closed_doors(laid):
    assert 'Range 12.0"' in measured(laid)
    # Out to the gate's near post at x = 40, through the 2" wall, and back.
    assert 'Range 60.9"' in measured(laid, closed_1="on")
    assert "Range No way" in measured(laid, closed_1="on", closed_2="on")
    assert "Range" not in measured(laid, to_x="nan")


def test_in_play_the_board_is_fixed_and_shown_as_played(laid, b, anonymous):
    watched = anonymous.get(reverse("zone_mortalis:map", args=[laid.battle.watch_token]))
    assert b"data-grip" not in watched.content
    send(laid, "east", "remove")
    removal = re.search(r'name="removal" value="([^"]+)"', page(laid).content.decode())[1]
    laid.play("start")
    laid.play("door-set", turn=1, side="A", door=1, to="closed")
    assert "Door 1 Closed" in text_of(page(b))
    assert b"data-grip" not in page(b).content
    assert 'Range 60.9"' in measured(b)
    refused = (
        send(b, "west", x=6),
        post(b, "piece", action="put-back", removal=removal),
        post(b, "piece", action="change", piece="marker-1", x=3, y=3),
        post(b, "doors", span="", rating=3),
        post(b, "generate"),
    )
    assert {response.status_code for response in refused} == {422}


@pytest.mark.browser
def test_dragging_keeps_to_whole_inches_and_right_angles(laid, new_page):
    page = new_page(signed_in_as=laid.client)
    page.goto(laid.url("zone_mortalis:map"))
    hands = Hands(page)
    hands.mouse(hands.at(5, 18), hands.at(8.3, 27.8))
    hands.see_saved("west", 'centre 8" from left, 28" from top')
    page.locator("#grip-west").press("r")
    page.keyboard.press("Shift+ArrowDown")
    hands.see_saved("west", '11" × 2"')
    assert (pieces(laid)["west"].angle, pieces(laid)["west"].y) == (90, 28.5)
    page.keyboard.press("Delete")
    page.locator("#undo").click()
    expect(page.locator("#grip-west")).to_be_focused()
    hands.mouse(hands.at(24, 24), hands.at(27.2, 29.9))
    expect(page.locator("#map-markers")).to_contain_text('27", 30" · moved')
    # A second move, made while the first is on its way, follows it and is not taken for stale.
    held = []
    page.route(f"**{laid.url('zone_mortalis:piece')}", lambda route: held.append(route), times=1)
    with page.expect_request(lambda request: request.method == "POST"):
        page.locator("#grip-marker-5").press("ArrowRight")
    page.locator("#grip-marker-5").press("ArrowRight")
    held[0].continue_()
    expect(page.locator("#map-markers")).to_contain_text('29", 30" · moved')
    page.get_by_role("button", name="Put it back").click()
    expect(page.locator("#map-markers")).not_to_contain_text("moved")
