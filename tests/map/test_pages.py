from dataclasses import asdict

import pytest
from django.urls import reverse

from battles.models import Battle
from battles.table.pieces import Piece, gap
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.map.editor import editor
from battles.theatres.hive_war.map.new_piece import placed
from tests.battles.tabletop import field, text_of

INTO_RUIN_2 = {"from_x": 20, "from_y": 24, "to_x": 47, "to_y": 24}


def pieces(seat):
    return {piece.id: piece for piece in seat.view.pieces}


def send(seat, piece, action="change", **changes):
    data = asdict(piece) | changes
    return seat.post("hive_war:piece", **data, action=action, piece=piece.id, seen=piece.version)


def add(seat, kind):
    return seat.post("hive_war:piece", action="add", kind=kind)


def zones(seat, **data):
    seen = field(seat.get("hive_war:map"), "zones_seen")
    return seat.post("hive_war:zones", **{"zones_seen": seen, **data})


def test_added_pieces_find_a_legal_place(a):
    assert "just number the ruins" in text_of(a.get("hive_war:map"))
    for kind in ("ruin",) * 5 + ("building", "rubble", "street", "tank-traps"):
        response = add(a, kind)
    first, second, *_, last = a.view.pieces
    assert (first.centre, gap(first.outline, second.outline)) == ((36, 24), 3)
    assert [piece.number for piece in a.view.pieces] == [1, 2, 3, 4, 5, 0, 0, 0, 0]
    page = a.client.get(response.url)
    assert page.context["chosen"] == last
    assert page.context["problems"] == []
    assert add(a, "moat").status_code == 422


@pytest.mark.parametrize("kind", ["tank-traps", "ruin"])
def test_in_a_full_city_a_new_piece_does_not_land_on_a_ruin(kind):
    brief = Brief(mission="desperate-defence", density="inferno")
    city = generate_city(brief, "tallow-hab-707")
    piece = placed(Piece("", kind, 0, 0, *editor.kinds[kind].size), brief.table, city)
    assert all(gap(piece.outline, other.outline) for other in city if other.kind != "street")


def test_a_broken_rule_is_saved_and_flagged(laid, b):
    assert send(b, pieces(b)["two"], x=44.5, angle=-180, name=" <b>Pump  house").status_code == 302
    moved = pieces(laid)["two"]
    assert (moved.x, moved.angle, moved.name) == (44.5, 180, "<b>Pump house")
    page = laid.get("hive_war:map", piece="two")
    assert 'Ruin 2 is 1.5" from ruin 1' in text_of(page)
    assert ("two", "a") in [(problem.subject, mark) for problem, mark in page.context["problems"]]
    assert b"<b>Pump" not in page.content


def test_ruins_keep_their_numbers_unless_they_swap(laid):
    send(laid, pieces(laid)["two"], "remove")
    add(laid, "ruin")
    assert [piece.number for piece in laid.view.pieces] == [1, 3, 0, 4]
    first = pieces(laid)["one"]
    send(laid, pieces(laid)["three"], number=1)
    assert [piece.number for piece in laid.view.pieces] == [3, 1, 0, 4]
    assert send(laid, first, x=30).status_code == 409
    assert "gave Ruin 3 the number 1" in text_of(laid.get("log"))


def test_a_stale_write_keeps_what_was_typed(laid, b):
    seen = pieces(laid)
    send(b, seen["two"], x=50)
    refused = send(laid, seen["two"], name="Chapel")
    assert refused.status_code == 409
    assert field(refused, "name") == "Chapel"
    assert field(refused, "seen") == str(pieces(laid)["two"].version)
    assert send(laid, seen["two"], "remove").status_code == 409
    assert (pieces(laid)["two"].x, pieces(laid)["two"].name) == (50, "")
    assert send(laid, seen["one"], x=35).status_code == 302
    send(b, seen["wall"], "remove")
    assert send(laid, seen["wall"], x=5).status_code == 409


def test_what_cannot_be_drawn_is_refused(laid):
    before = pieces(laid)
    for bad in ({"x": "nan"}, {"y": 49}, {"width": 0}, {"angle": "1e999"}, {"name": "a" * 61}):
        assert send(laid, before["one"], **bad).status_code == 422
    assert pieces(laid) == before


def test_zones_are_agreed_in_the_open(a, b):
    assert zones(a, depth=25).status_code == 422
    assert zones(a, swapped="on", depth=18).status_code == 302
    assert 'Zone depth agreed at 18". Ends swapped.' in text_of(b.get("hive_war:map"))
    assert 'deployment zones to 18"' in text_of(b.get("log"))
    assert zones(b, depth=12, zones_seen="0-0").status_code == 409
    assert zones(b).status_code == 302
    assert (a.view.details.zones_swapped, a.view.details.zone_depth) == (False, None)


def test_spectators_and_players_in_play_only_look(laid, anonymous):
    watched = anonymous.get(reverse("hive_war:map", args=[laid.battle.watch_token]))
    Battle.objects.update(in_play=True)
    for page in (watched, laid.get("hive_war:map", piece="one")):
        assert "Ruin 3" in text_of(page)
        assert b"data-grip" not in page.content
        assert laid.url("hive_war:piece").encode() not in page.content
    assert send(laid, pieces(laid)["one"], x=30).status_code == 422
    assert add(laid, "ruin").status_code == 422
    assert laid.post("hive_war:zones", zones_seen="0-0", swapped="on").status_code == 422


def test_measuring(laid):
    page = laid.get("hive_war:measure", **INTO_RUIN_2, ordnance="on")
    words = text_of(page)
    assert 'Range 27.0" Sight Blocked Cover 5+ 8.0" through ruins is more than the 6"' in words
    assert 'Ruin 1 8.0" counts Ruin 2 3.0" seen into City Ruin 4+, Ordnance -1' in words
    assert "ordnance=on" in page.context["poll_url"]
    assert laid.client.get(page.context["poll_url"]).status_code == 204
    by_night = laid.get("hive_war:measure", **INTO_RUIN_2 | {"from_x": 36}, night="on")
    assert '4.0" through ruins is more than the 3"' in text_of(by_night)


@pytest.mark.parametrize("bad", ["nan", "73", "x"])
def test_a_point_off_the_table_is_named(laid, bad):
    page = laid.get("hive_war:measure", **INTO_RUIN_2 | {"to_x": bad})
    assert "sight" not in page.context
    assert list(page.context["form"].errors) == ["to_x"]


def test_only_its_owner_measures_a_secret_fortification(laid, b):
    (pick,) = laid.pick("fortified-position")
    laid.commit()
    b.commit()
    assert laid.aim(pick, ruins="2").status_code == 302
    assert laid.get("hive_war:measure", **INTO_RUIN_2).context["cover"].save == 3
    assert b.get("hive_war:measure", **INTO_RUIN_2).context["cover"].save == 4
    assert b.get("hive_war:measure", **INTO_RUIN_2, fortified="on").context["cover"].save == 3


def test_in_play_the_measure_follows_the_night_and_the_ruins(laid, b):
    laid.play("dusk-and-dawn", dice=1)
    laid.play("start")
    through_ruin_2 = {"from_x": 42, "from_y": 24, "to_x": 60, "to_y": 24}
    assert b.get("hive_war:measure", **through_ruin_2).context["sight"].limit == 3
    laid.play("collapse", turn=1, ruin=2)
    assert not b.get("hive_war:measure", **through_ruin_2).context["sight"].is_blocked
    assert "Ruin 2, collapsed" in text_of(b.get("hive_war:map"))


def test_a_name_loses_the_characters_that_a_printed_map_cannot_hold(laid):
    assert send(laid, pieces(laid)["one"], name="Old\0\x01 \n Mill\uffff").status_code == 302
    assert pieces(laid)["one"].name == "Old Mill"
