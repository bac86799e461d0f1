"""Damaged fields and queries, sent to every route of each part of the site."""

from random import Random

from django.test import Client

from battles.campaigns.models import Campaign
from battles.models import Battle
from battles.theatres.base import theatres
from hivewar_site.accounts import links
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.demo import load_demo
from tests.accounts.helpers import make_admin, make_guest, reset_link
from tests.conftest import PASSWORD
from tests.damaged import kit
from tests.damaged.walking import Walker, routes

ELSEWHERE = (
    "/print/", "/rules/", "/terrain/", "/layouts/", "/loadouts/", "/battles/new/",
    "/battles/record/", "/battles/fortifications/datafaxes/", "/campaigns/new/", "/rosters/new/",
    "/rosters/paste/",
)  # fmt: skip
# No page offers these, and without them a form is refused before its damage is reached.
ANSWERS = {
    "name": "Newcomer", "username": "Owner", "password": PASSWORD, "current": PASSWORD,
    "email": "new@example.org", "address": "http://laptop.local:8000", "sure": "on",
}  # fmt: skip


def scenes(player):
    """The addresses to start from. A longer hunt takes every example battle and roster."""
    yield ELSEWHERE
    yield (f"/campaigns/{Campaign.objects.get().public_id}/",)
    rosters = list(player.rosters.order_by("pk"))
    if kit.SCALE == 1:
        rosters = {bool(each.current.source.data_set): each for each in rosters}.values()
    yield from ((f"/rosters/{each.public_id}/",) for each in rosters)
    for theatre in theatres():
        battles = Battle.objects.filter(theatre=theatre).order_by("pk")[: kit.SCALE]
        yield from ((f"/battles/{each.public_id}/",) for each in battles)


def test_no_damaged_field_breaks_a_page(owner, settings):
    settings.RATE_LIMITS = False
    load_demo(player=owner.player)
    # Not Hypothesis, which would pick among the routes where this must visit each.
    random, walked, statuses = Random(kit.SCALE), set(), set()

    for start in scenes(owner.player):
        walker = Walker(owner, start, passing=walked if kit.SCALE == 1 else ())
        for (method, route), asks in walker.explore().items():
            walked.add((method, route))
            for ask in random.choices(asks, k=kit.SCALE) if walker.names_in(asks[0]) else ():
                fields, headers = walker.damaged(random, ask), {"HX-Request": "true"}
                response = walker.send(ask, fields, random.choice((headers, None)))
                assert response.status_code < 500, (ask.url, fields)
                statuses.add(response.status_code)

    of_one = ("rosters/<slug:public_id>", "battles/<slug:key>", "campaigns/<slug:key>")
    assert {each for each in routes() if each.startswith(of_one)} <= {each for _, each in walked}
    assert {200, 409, 422} <= statuses


def account_scenes(owner):
    """Each kind of visitor, and the addresses that they start from."""
    yield Client(), (links.first_admin_link().get_absolute_url(),)
    admin, guest = make_admin(), make_guest()
    invitation = links.invite(admin=admin.player.user, note="").get_absolute_url()
    way_back = guest_return_path(guest.player)
    yield Client(), ("/accounts/sign-in/", "/accounts/sign-up/", invitation)
    yield Client(), (reset_link(admin, owner), way_back)
    yield guest, ("/accounts/delete/",)
    yield owner, ("/accounts/", way_back)
    yield admin, ("/admin/", "/army-data/")


def test_no_damaged_field_breaks_an_account_or_admin_page(owner, settings, tmp_path):
    settings.RATE_LIMITS, settings.SITE_ADDRESS, settings.MEDIA_ROOT = False, "", tmp_path
    random, walked, statuses = Random(kit.SCALE), set(), set()

    for client, start in account_scenes(owner):
        walker = Walker(client, start, passing=())
        for (_, route), (ask, *_) in walker.explore().items():
            walked.add(route)
            names = walker.names_in(ask)
            ask.fields |= {name: ANSWERS[name] for name in names if name in ANSWERS}
            for _ in range(len(names) * kit.SCALE):
                fields = walker.damaged(random, ask)
                response = walker.send(ask, fields)
                assert response.status_code < 500, (ask.url, fields)
                statuses.add(response.status_code)

    theirs = ("accounts/", "guest/", "admin/", "army-data/")
    assert {each for each in routes() if each.startswith(theirs)} <= walked
    assert {200, 422} <= statuses
