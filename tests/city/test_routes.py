"""Generating, saving and sharing, through the pages. test_access.py has the battle's guards."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from battles.models import Battle
from battles.terrain import demo
from battles.terrain.document import Tabletop
from battles.terrain.models import EarlierMap, Layout, OwnedTerrain
from hivewar_site.tokens import new_token
from tests.battles.tabletop import join, open_battle, text_of

SHELF = reverse("terrain:shelf")
HAB = {"name": "Hab", "kind": "ruin", "width": 9, "depth": 6.5, "levels": 2, "count": 6}


@pytest.fixture
def a(owner):
    return open_battle(owner)


def post(client, url, **data):
    return client.post(url, {"write_key": new_token(), **data})


def plan(seat):
    return [replace(piece, id="", version=0) for piece in seat.view.pieces]


def generate(seat, **data):
    assert (response := seat.post("hive_war:generate", **data)).status_code == 302
    assert response.url == seat.url("hive_war:map")
    return plan(seat)


@pytest.fixture
def layout(a):
    generate(a, seed="kept")
    assert a.post("hive_war:save-layout", name="<i>Docks").status_code == 302
    return Layout.objects.get()


def test_the_seed_on_the_page_gives_the_same_city_elsewhere(a, opponent, stranger):
    b = join(a, opponent)
    city = generate(b)
    seed = re.search(r"Seed: ([a-z]+-[a-z]+-\d+)", text_of(a.get("hive_war:map")))[1]
    assert generate(open_battle(stranger), seed=seed) == city
    assert generate(a) != city


def test_a_map_edited_by_hand_outlasts_any_number_of_new_ones(a):
    generate(a)
    a.battle.pieces.filter(number=1).update(name="Mine")
    edited = plan(a)
    assert "edited by hand" in text_of(a.get("hive_war:map"))
    *_, before, _ = (generate(a) for _ in range(4))
    kept = {earlier.is_edited: earlier.public_id for earlier in EarlierMap.objects.all()}
    assert EarlierMap.objects.count() == 2
    assert kept[True] in a.get("hive_war:map").content.decode()
    for is_edited, wanted in ((False, before), (True, edited)):
        a.post("hive_war:bring-back", map=kept[is_edited])
        assert plan(a) == wanted
    assert a.post("hive_war:bring-back", map=kept[True]).status_code == 409
    generate(a)
    assert EarlierMap.objects.filter(is_edited=True).count() == 1


def test_only_my_terrain_means_the_askers(a, opponent):
    b = join(a, opponent)
    post(a.client, SHELF, **HAB)
    city = generate(a, owned="on", offers_owned="1")
    assert {(piece.name, piece.width, piece.depth) for piece in city} == {("Hab", 9, 6.5)}
    assert 'id="map-owned" checked' in a.get("hive_war:map").content.decode()
    refusal = b.post("hive_war:generate", owned="on", seed="my <seed>")
    assert refusal.status_code == 422
    assert "your terrain has none" in text_of(refusal)
    assert 'value="my &lt;seed&gt;"' in refusal.content.decode()
    assert plan(a) == city


def test_the_map_is_fixed_in_play_but_can_be_saved(a, layout):
    generate(a)
    Battle.objects.update(in_play=True)
    before = a.view
    for route, data in (
        ("generate", {}),
        ("use-layout", {"layout": layout.public_id}),
        ("bring-back", {"map": EarlierMap.objects.get().public_id}),
    ):
        assert a.post(f"hive_war:{route}", **data).status_code == 422
    assert a.view == before
    assert EarlierMap.objects.count() == 1
    assert a.post("hive_war:save-layout", name="Afterwards").status_code == 302


def test_bad_requests_change_nothing(a):
    for route, data in (
        ("generate", {"seed": "x" * 41}),
        ("save-layout", {"name": "Bare"}),
        ("use-layout", {"layout": "\0"}),
    ):
        assert a.post(f"hive_war:{route}", **data).status_code == 422
    assert (plan(a), Layout.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    "bad", [{"width": "nan"}, {"depth": "1e9"}, {"count": 0}, {"kind": "moon"}, {"levels": -1}]
)
def test_a_bad_line_is_refused_and_keeps_what_was_typed(owner, bad):
    response = post(owner, SHELF, **{**HAB, **bad})
    assert (response.status_code, OwnedTerrain.objects.count()) == (422, 0)
    assert 'value="Hab"' in response.content.decode()


def test_a_line_is_edited_and_removed_by_its_owner_alone(owner, stranger, anonymous):
    post(owner, SHELF, **{**HAB, "name": "", "kind": "rubble"})
    line = OwnedTerrain.objects.get()
    assert (line.name, line.levels) == ("Rubble", 0)
    url = reverse("terrain:piece", args=[line.public_id])
    assert stranger.get(url).status_code == post(stranger, url, action="remove").status_code == 404
    for response in (anonymous.get(url), post(anonymous, url), anonymous.get(SHELF)):
        assert response.url.startswith(reverse("accounts:sign-in"))
    assert post(owner, url, **HAB, seen=1).status_code == 302
    assert post(owner, url, **{**HAB, "count": 1}, seen=1).status_code == 409
    assert '6× Hab 9" × 6.5" · 2 upper levels' in text_of(owner.get(SHELF))
    assert "Hab" not in text_of(stranger.get(SHELF))
    for _ in range(2):
        assert post(owner, url, action="remove", write_key="once").status_code == 302
    assert not OwnedTerrain.objects.exists()


def test_a_layout_holds_only_terrain_and_is_private(a, layout, opponent, stranger, anonymous):
    assert layout.document.keys() == {"format", "table", "pieces"}
    assert list(Tabletop.load(layout.document).pieces) == plan(a)
    url, b = layout.get_absolute_url(), join(a, opponent)
    for page in (url, reverse("terrain:layouts")):
        assert "&lt;i&gt;Docks" in (html := a.client.get(page).content.decode())
        assert "<i>" not in html
        assert "data-piece" in html
    for client in (opponent, stranger):
        assert client.get(url).status_code == post(client, url, action="delete").status_code == 404
    assert anonymous.get(url).status_code == 302
    assert b.post("hive_war:use-layout", layout=layout.public_id).status_code == 422
    assert "Docks" not in text_of(b.get("hive_war:map"))


def test_a_shared_layout_is_copied_and_outlives_its_link(a, layout, stranger, anonymous):
    url = layout.get_absolute_url()
    post(a.client, url, action="share")
    link = re.search(r"/layouts/shared/[\w-]+/", a.client.get(url).content.decode())[0]
    assert layout.public_id not in (html := anonymous.get(link).content.decode())
    assert "data-piece" in html
    assert post(anonymous, link).url.startswith(reverse("accounts:sign-in"))
    post(stranger, link)
    for action in ("unshare", "share"):
        post(a.client, url, action=action)
        assert anonymous.get(link).status_code == 404
    assert post(a.client, url, action="rename", name=" ").status_code == 422
    post(a.client, url, action="rename", name="Quays")
    assert "Quays" in text_of(a.client.get(url))
    post(a.client, url, action="delete")
    copy, elsewhere = Layout.objects.get(), open_battle(stranger)
    assert (copy.owner, copy.name, copy.share_token) == (stranger.player, "<i>Docks", "")
    elsewhere.post("hive_war:use-layout", layout=copy.public_id)
    assert plan(elsewhere) == plan(a)


def test_a_layout_on_another_table_says_so(a, layout):
    square = open_battle(a.client, table_width="48")
    assert 'Its table is 48" × 48"' in text_of(a.client.get(layout.get_absolute_url()))
    square.post("hive_war:use-layout", layout=layout.public_id)
    kept = [replace(p, x=round(p.x - 12, 4)) for p in plan(a) if 12 < p.x < 60]
    assert plan(square) == kept
    lost = f"{len(plan(a)) - len(kept)} of its {len(plan(a))} pieces fell outside"
    assert lost in text_of(square.get("hive_war:map"))
    assert len(Tabletop.load(layout.document).fitted_to((48, 72)).pieces) == len(plan(a))


def test_a_layout_in_an_unknown_format_is_refused(a, layout):
    Layout.objects.update(document={**layout.document, "format": 2})
    assert "another version" in text_of(a.client.get(reverse("terrain:layouts")))
    assert a.post("hive_war:use-layout", layout=layout.public_id).status_code == 422


def test_the_demo_loads_once_and_its_shelf_makes_a_city(a):
    demo.load(a.client.player)
    counts = OwnedTerrain.objects.count(), Layout.objects.count()
    demo.load(a.client.player)
    assert (OwnedTerrain.objects.count(), Layout.objects.count()) == counts
    assert all(piece.name.startswith("Example") for piece in generate(a, owned="on"))
