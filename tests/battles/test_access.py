"""Every route of a battle, as each kind of visitor. A new route is tested by being added."""

import re
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from battles.models import Mode
from battles.theatres.base import theatres
from tests.battles.tabletop import Seat, join, watch_url


def routes(patterns=None, namespace="", route=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = route + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, pattern.namespace or namespace, path)
        elif path.startswith("battles/<slug:key>/"):
            yield f"{namespace}:{pattern.name}", re.findall(r"<\w+:(\w+)>", path)


ROUTES = dict(routes())
NAMESPACES = {theatre.namespace: slug for slug, theatre in theatres().items()}
OPEN_TO_SPECTATORS = {
    f"battles:{name}"
    for name in ("battle", "armies", "army", "army-sheet", "sheets", "sheet", "result", "log")
} | {f"{namespace}:{name}" for namespace in NAMESPACES for name in ("play", "map")}
OPEN_TO_SPECTATORS |= {name for name in ROUTES if name.endswith(":measure")}
OPEN_TO_SPECTATORS |= {"battles:story", "battles:story-sheet", "battles:album"}
OPEN_TO_SPECTATORS |= {"hive_war:open-markers"}
OPEN_TO_SPECTATORS |= {"terrain_40k:sight", "terrain_40k:questions", "terrain_40k:movement"}
OPEN_TO_SPECTATORS |= {"fortifications:defences", "fortifications:attack"}


def theatres_of(name):
    """A theatre's own route serves its battles, and a shared one serves them all."""
    owner = NAMESPACES.get(name.partition(":")[0])
    return [owner] if owner else list(theatres())


def open_in(slug, client, **values):
    theatre = theatres()[slug]
    mission = next(iter(theatre.missions()), "")
    battle = theatre.create_battle(host=client.player, mode=Mode.LINKED, mission=mission, **values)
    return Seat(client, battle, "A")


def served_in(slug, names):
    return [name for name in names if slug in theatres_of(name)]


@contextmanager
def undone(*clients):
    """Leaves the database and these clients' cookies as they were, for the next route."""
    cookies = [deepcopy(client.cookies) for client in clients]
    with transaction.atomic():
        try:
            yield
        finally:
            transaction.set_rollback(True)
            for client, jar in zip(clients, cookies, strict=True):
                client.cookies = jar


def url(name, key, letter="A", kind="briefing"):
    values = {"key": key, "letter": letter, "kind": kind}
    return reverse(name, kwargs={each: values[each] for each in ROUTES[name]}) + "?format=html"


def statuses(client, address):
    return {client.get(address).status_code, client.post(address).status_code} - {405}


def test_the_routes_were_found():
    assert ROUTES.keys() > OPEN_TO_SPECTATORS | {"hive_war:picks", "battles:own-sheet"}


@pytest.mark.parametrize("slug", theatres())
def test_who_gets_in(slug, owner, opponent, stranger, anonymous, roster_of, subtests):
    a = open_in(slug, owner, points_limit=1500)
    b = join(a, opponent)
    a.post("bring", "A", roster=roster_of(a.client).public_id)
    before = a.view
    for name in served_in(slug, ROUTES):
        with subtests.test(name), undone(owner, opponent, stranger, anonymous):
            check_who_gets_in(name, a, b, stranger, anonymous, before)


def check_who_gets_in(name, a, b, stranger, anonymous, before):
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


@pytest.mark.parametrize("slug", theatres())
def test_no_write_is_taken_without_the_csrf_token(slug, owner):
    key = open_in(slug, owner).battle.public_id
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = owner.cookies
    for name in ROUTES:
        assert strict.post(url(name, key)).status_code == 403, name


@pytest.mark.parametrize("slug", theatres())
def test_another_theatres_routes_do_not_know_the_battle(slug, owner):
    key = open_in(slug, owner).battle.public_id
    foreign = [name for name in ROUTES if slug not in theatres_of(name)]
    assert foreign
    for name in foreign:
        assert statuses(owner, url(name, key)) == {404}, name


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


@pytest.mark.parametrize("slug", theatres())
def test_names_stay_text(slug, owner, subtests):
    markup = '<i id="x">'
    a = open_in(slug, owner, name=markup)
    guest = join(a, name=markup)
    guest.post("bring", "B", army_name=markup)
    guest.report("B", notes=markup)
    for name in served_in(slug, sorted(OPEN_TO_SPECTATORS - {"battles:army-sheet"})):
        with subtests.test(name), undone(owner):
            page = owner.get(url(name, a.battle.public_id), follow=True).content.decode()
            assert "&lt;i id=" in page
            assert markup not in page
