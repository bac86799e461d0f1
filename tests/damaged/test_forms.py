"""Damaged fields and queries, sent to every route of a roster, a campaign and each theatre."""

from random import Random

from battles.campaigns.models import Campaign
from battles.models import Battle
from battles.theatres.base import theatres
from hivewar_site.demo import load_demo
from tests.damaged import kit
from tests.damaged.walking import Walker, routes

ELSEWHERE = (
    "/print/", "/rules/", "/terrain/", "/layouts/", "/loadouts/", "/battles/new/",
    "/battles/record/", "/battles/fortifications/datafaxes/", "/campaigns/new/", "/rosters/new/",
    "/rosters/paste/",
)  # fmt: skip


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
