"""The defence planner, the library of datafaxes and concealed bunkers, through their routes."""

import re
from decimal import Decimal

import pytest
from django.urls import reverse

from battles.models import Battle, FrozenArmy
from battles.theatres.fortifications.planner.library import library_of
from rulesdata.army import Army, Detachment, Unit, dump_army
from rulesdata.fortifications.structures import Location
from tests.battles.tabletop import Seat, field, join, text_of
from tests.fortifications.planning import add, plan, save
from tests.freeplay.tabletop import as_drawn, open_battle

LIBRARY = "fortifications:datafaxes"


@pytest.fixture
def a(owner):
    return open_battle(owner, "fortifications", points_limit="500")


@pytest.fixture
def b(a, opponent):
    return join(a, opponent)


def planner(seat):
    return text_of(seat.get("fortifications:defences"))


def test_a_datafax_is_entered_once_and_each_battle_keeps_its_copy(a, stranger):
    typed = {"fax_locations": "1–2 Firing Port 12/10\nRoof 9", "fax_damage_chart": "6+ Falls"}
    url = add(a, "bunker", fax_name="<b>Box", fax_points=40, fax_width=7, keep="on", **typed)
    [(key, datafax)] = library_of(a.client.player).items()
    assert datafax.locations == (Location("Firing Port", 12, 10, "1-2"), Location("Roof", 9, 9))
    assert datafax.damage_chart == (("6+", "Falls"),)
    assert save(a, url).status_code == 302
    plan(a, add=key)

    address = f"{reverse(LIBRARY)}?id={key}"
    page = a.client.get(address)
    changed = as_drawn(page.context["datafax_form"]) | {"datafax-points": 99}
    assert a.client.post(address, changed | {"seen": "old"}).status_code == 409
    assert a.client.post(address, changed | {"seen": field(page, "seen")}).status_code == 302
    assert library_of(a.client.player)[key].points == 99
    assert stranger.get(address).status_code == 404
    stranger.post(reverse(LIBRARY), {"delete": key})
    assert "Box" in text_of(a.client.get(reverse(LIBRARY)))
    a.client.post(reverse(LIBRARY), {"delete": key})

    assert not library_of(a.client.player)
    assert [each.datafax for each in a.view.details.structures] == [datafax, datafax]
    assert [piece.width for piece in a.view.pieces] == [7, 7]
    assert b"<b>Box" not in a.get("fortifications:defences").content


def test_bad_or_stale_input_is_refused_and_kept_on_the_page(a):
    url = add(a, "bunker")
    refused = save(a, url, fax_name="Keep me", fax_locations="no armour")
    assert (refused.status_code, b"Keep me" in refused.content) == (422, True)
    assert save(a, url, fax_points=5, keep="on").status_code == 422
    assert save(a, url, fax_points=5, seen="old").status_code == 409
    assert plan(a, add="castle").status_code == plan(a, faction="x").status_code == 422
    assert [each.datafax.points for each in a.view.details.structures] == [0]


def test_only_its_side_changes_a_structure_and_only_before_play(a, b):
    url = add(a, "trench")
    [trench] = a.view.details.structures
    assert b.client.get(url).status_code == 404
    assert plan(b, remove=trench.id).status_code == 409
    Battle.objects.update(in_play=True)
    assert plan(a, remove=trench.id).status_code == save(a, url).status_code == 422


def test_joins_hold_at_both_ends_and_go_with_the_structure(a):
    add(a, "battle-tower")
    [tower] = a.view.details.structures
    add(a, "wall-section", joins=[tower.id])
    tower, wall = a.view.details.structures
    assert (tower.joins, wall.joins) == ((wall.id,), (tower.id,))
    assert "joins Wall section 2, but is" in text_of(a.get("fortifications:map"))
    plan(a, remove=wall.id)
    assert [each.joins for each in a.view.details.structures] == [()]
    assert [piece.id for piece in a.view.pieces] == [tower.id]


def test_a_structure_taken_off_the_map_can_be_put_back_once(a):
    add(a, "razorwire")
    [piece] = a.view.pieces
    a.post("fortifications:piece", action="remove", piece=piece.id, seen=piece.version)
    assert "Put on the map" in planner(a)
    plan(a, place=piece.id), plan(a, place=piece.id)
    assert [each.id for each in a.view.pieces] == [piece.id]
    assert a.get("fortifications:map").context["tools"]["removal"] is None
    assert a.post("fortifications:piece", action="add", kind="bunker").status_code == 422


def test_a_structure_takes_its_place_in_a_saved_layout(a, owner):
    add(a, "trench", fax_width=11)
    a.post("fortifications:save-layout", name="Line")
    later = open_battle(owner, "fortifications")
    later.post("fortifications:use-layout", layout=owner.player.layouts.get().public_id)
    assert "is nobody's" in text_of(later.get("fortifications:map"))
    add(later, "trench")
    [trench] = later.view.details.structures
    assert [(each.id, each.width) for each in later.view.pieces] == [(trench.id, 11)]


def test_points_count_once_and_a_breach_needs_a_waiver(a):
    army = Army(
        "Host", detachments=(Detachment("D", units=(Unit("u", "U", points=Decimal(300)),)),)
    )
    frozen = FrozenArmy.objects.create(document=dump_army(army))
    a.battle.seats.filter(side__letter="A").update(frozen=frozen, army_name="Host")
    url = add(a, "stronghold", fax_points=150, jammer="on")
    assert (a.view.side("A").points, a.view.breaches("A")) == (500, [])
    assert "includes 200 points of defences" in text_of(a.get("armies"))
    assert a.get("army", "A").status_code == 200
    save(a, url, extra_points=1)
    [sentence] = a.view.unwaived("A")
    assert "501 points, 1 over" in sentence
    a.post("waive", "A", seen=field(a.get("fortifications:defences"), "seen"), note="Agreed")
    assert a.view.unwaived("A") == []
    save(a, url, on_roster="on")
    assert (a.view.side("A").points, a.view.side("A").waiver) == (300, "")


def test_others_pages_are_the_same_whatever_a_marker_conceals(a, b, anonymous):
    url = add(a, "concealed-bunker")
    own = [f"fortifications:{name}" for name in ("defences", "map", "play", "attack")]
    routes = [*own, *(f"battles:{name}" for name in ("battle", "armies", "log", "sheets"))]

    def seen():
        pages = [b.get(route) for route in routes]
        pages += [anonymous.get(reverse(route, args=[a.battle.watch_token])) for route in routes]
        assert {page.status_code for page in pages} == {200}
        fresh = r'(name="(csrfmiddlewaretoken|write_key)" value|hx-headers)=("[^"]*"|\'[^\']*\')'
        return [re.sub(fresh, "", page.content.decode()) for page in pages], b.view.details

    before = seen()
    secret = {"bunkers": 4, "occupants": "Snipers", "fax_name": "Dugout", "fax_points": 130}
    assert save(a, url, **secret).status_code == 302
    assert seen() == before
    private = text_of(a.client.get(url))
    assert "Share them among 2 markers" in private
    assert "520 points, 20 over" in private
    assert b.client.get(url).status_code == 404
    assert "Snipers" not in planner(a)


def test_a_seat_that_is_left_loses_its_secret_and_keeps_its_marker(a, b):
    add(b, "concealed-bunker", bunkers=2)
    assert [each.bunkers for each in b.view.details.concealed] == [2]
    b.post("leave")
    assert (len(b.view.details.structures), b.view.details.concealed) == (1, ())


def test_a_shared_device_is_handed_over_before_a_marker_opens(owner):
    a = open_battle(owner, "fortifications", mode="shared", opponent_name="Second")
    b = Seat(owner, a.battle, "B")
    url = add(b, "concealed-bunker")
    hand_over = owner.get(url).url
    assert "hand-over" in hand_over
    assert owner.post(hand_over).url == url
    assert owner.get(url).status_code == 200
    planner(a)
    assert owner.get(url).status_code == 302


def test_the_map_shows_what_play_has_destroyed(a):
    add(a, "trench")
    a.play("start")
    assert "Destroyed" not in text_of(a.get("fortifications:map"))
    a.play("condition", turn=1, structure=1, to="destroyed")
    assert "Trench 1 Destroyed" in text_of(a.get("fortifications:map"))
