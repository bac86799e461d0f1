"""Every route of a battle, as each kind of visitor. A new route is tested by being added."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from tests.battles.tabletop import join, open_battle, watch_url


def routes(patterns=None, namespace="", route=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = route + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, pattern.namespace or namespace, path)
        elif path.startswith("battles/<slug:key>/"):
            yield f"{namespace}:{pattern.name}", re.findall(r"<\w+:(\w+)>", path)


ROUTES = dict(routes())
OPEN_TO_SPECTATORS = {
    f"battles:{name}"
    for name in ("battle", "armies", "army", "army-sheet", "sheets", "sheet", "result", "log")
} | {"hive_war:play", "hive_war:map", "hive_war:measure"}
OPEN_TO_SPECTATORS |= {"battles:story", "battles:story-sheet", "battles:album"}
OPEN_TO_SPECTATORS |= {"hive_war:open-markers"}


def url(name, key, letter="A", kind="briefing"):
    values = {"key": key, "letter": letter, "kind": kind}
    return reverse(name, kwargs={each: values[each] for each in ROUTES[name]}) + "?format=html"


def statuses(client, address):
    return {client.get(address).status_code, client.post(address).status_code} - {405}


@pytest.fixture
def armed(a, b, roster_of):
    a.post("bring", "A", roster=roster_of(a.client).public_id)


def test_the_routes_were_found():
    assert ROUTES.keys() > OPEN_TO_SPECTATORS | {"hive_war:picks", "battles:own-sheet"}


@pytest.mark.usefixtures("armed")
@pytest.mark.parametrize("name", ROUTES)
def test_who_gets_in(name, a, b, stranger, anonymous):
    before = a.view
    address, watching = url(name, a.battle.public_id), url(name, a.battle.watch_token)
    assert statuses(stranger, address) == {404}
    assert anonymous.get(address).status_code in (302, 405)
    for response in (anonymous.get(address), anonymous.post(address)):
        assert response.status_code == 405 or response.url.startswith(reverse("accounts:sign-in"))
    # The spectators' link carries no seat, even in a player's own browser.
    for client in (anonymous, stranger, a.client):
        assert statuses(client, watching) == ({200} if name in OPEN_TO_SPECTATORS else {404})
    if "letter" in ROUTES[name] and name not in OPEN_TO_SPECTATORS:
        assert statuses(b.client, address) == {404}
    assert a.view == before
    assert statuses(a.client, address) <= {200, 302, 409, 422}


@pytest.mark.parametrize("name", ROUTES)
def test_no_write_is_taken_without_the_csrf_token(name, a):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = a.client.cookies
    assert strict.post(url(name, a.battle.public_id)).status_code == 403


def test_seat_pages_are_never_stored(a):
    for response in (a.get(), a.picks_page(), a.get("own-sheet", "A", "private", format="html")):
        assert "no-store" in response["Cache-Control"]


def test_there_is_no_private_sheet_for_spectators(a, anonymous):
    assert anonymous.get(watch_url(a, "sheet", "private")).status_code == 404
    assert a.get("sheet", "nonsense").status_code == 404


def test_an_unchanged_poll_is_empty_and_cheap(a, b, django_assert_max_num_queries):
    poll = a.get().context["poll_url"]
    with django_assert_max_num_queries(5):
        assert a.client.get(poll).status_code == 204
    b.pick("ammo-cache")
    fragment = a.client.get(poll, headers={"HX-Request": "true"}).content.decode()
    assert "Ammo Cache" in fragment
    assert "<html" not in fragment


@pytest.mark.parametrize("name", sorted(OPEN_TO_SPECTATORS - {"battles:army-sheet"}))
def test_names_stay_text(name, owner):
    markup = '<i id="x">'
    a = open_battle(owner, name=markup)
    guest = join(a, name=markup)
    guest.post("bring", "B", army_name=markup)
    guest.report("B", notes=markup)
    page = owner.get(url(name, a.battle.public_id), follow=True).content.decode()
    assert "&lt;i id=" in page
    assert markup not in page
