"""Every route of a campaign, as each kind of visitor. A new route is tested by being added."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from battles.campaigns.hive.services import raise_hive
from battles.campaigns.models import Campaign
from tests.campaigns.club import campaign_of, table


def routes(patterns=None, route=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = route + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, path)
        elif path.startswith("campaigns/<slug:key>/"):
            yield pattern.name, re.findall(r"<\w+:(\w+)>", path)


ROUTES = dict(routes())
FOR_VISITORS = {
    *("overview", "rules", "rules-sheet", "players", "rounds", "round", "table", "hive"),
    *("district", "standings", "player-record", "chronicle", "charts"),
    *("prints", "round-prints", "dispatch", "poster", "book"),
}
FOR_MEMBERS = FOR_VISITORS | {
    *("place", "change-place", "challenge", "answer-challenge", "open", "report-result"),
    *("answer-result", "briefings", "fielded", "reminders", "replace-feed"),
}
"""Every other route is for organisers alone."""
ONLY_WITH_A_PLACE = {"reminders"}
NEEDS_A_ROSTER_IN_A_BATTLE = {"fielded"}
MARKUP = '<i id="x">'


class Scene:
    """The organiser does not play. The member has a table against a name-only player."""

    def __init__(self, organiser, member):
        self.campaign = campaign = campaign_of(
            organiser.player, players=[member.player], names=1, name=f"Hidden {MARKUP}"
        )
        raise_hive(campaign, "access", "small")
        self.own, self.named = campaign.members.all()
        self.named.player.name = MARKUP
        self.named.player.save()
        campaign.factions.filter(position=1).update(name=MARKUP)
        campaign.rounds.update(name=MARKUP)
        district = campaign.districts.filter(theatre="hive-war").first()
        post = campaign.deeds.create(kind="post", by=organiser.player, title=MARKUP, text=MARKUP)
        self.values = {
            "key": campaign.public_id,
            "number": 1,
            "member": self.own.pk,
            "deed": post.pk,
            "district": district.pk,
            "fixture_id": table(campaign, self.own, self.named, district=district).public_id,
            "kind": "standings",
            "public_id": "no-roster",
        }

    def url(self, name):
        values = {each: self.values[each] for each in ROUTES[name]}
        return reverse(f"campaigns:{name}", kwargs=values) + "?format=html"

    def answers(self, client, name):
        """To the methods that the route takes. Whatever they write is undone."""
        with transaction.atomic():
            both = [client.get(self.url(name)), client.post(self.url(name))]
            transaction.set_rollback(True)
        return [each for each in both if each.status_code != 405]


@pytest.fixture
def scene(owner, opponent):
    return Scene(owner, opponent)


def is_shut_out(response):
    asks_who = response.get("Location", "").startswith(reverse("accounts:sign-in"))
    return response.status_code == 404 or asks_who


def test_the_routes_were_found():
    assert ROUTES.keys() > FOR_MEMBERS | {"settings", "export"}


@pytest.mark.parametrize("visibility", Campaign.Visibility.values)
def test_who_gets_in(visibility, scene, owner, opponent, stranger, anonymous):
    Campaign.objects.update(visibility=visibility)
    outside = set() if visibility == "private" else FOR_VISITORS
    invitations = {scene.campaign.invite_token, scene.named.claim_token}
    feeds = {scene.own.feed_token, scene.named.feed_token}
    for who, client, open_to_them, secrets in (
        ("anonymous", anonymous, outside, invitations | feeds),
        ("stranger", stranger, outside, invitations | feeds),
        ("member", opponent, FOR_MEMBERS, invitations | {scene.named.feed_token}),
        ("organiser", owner, ROUTES.keys() - ONLY_WITH_A_PLACE, feeds),
    ):
        for name in ROUTES:
            is_open = name in open_to_them and name not in NEEDS_A_ROSTER_IN_A_BATTLE
            answers = scene.answers(client, name)
            assert answers, (who, name)
            for response in answers:
                text = response.content.decode()
                assert is_shut_out(response) != is_open, (who, name, response.status_code)
                assert response.status_code in (200, 302, 404, 409, 422), (who, name)
                assert not any(secret in text for secret in secrets), (who, name)
                assert is_open or "Hidden" not in text, (who, name)
                if response["Content-Type"].startswith("text/html"):
                    assert MARKUP not in text, (who, name)


def test_a_private_campaign_answers_as_one_that_does_not_exist(scene, stranger, anonymous):
    Campaign.objects.update(visibility="private")
    for client in (stranger, anonymous):
        private = client.get(scene.url("overview"))
        assert private.status_code == client.get("/campaigns/none/").status_code


def test_another_campaigns_organiser_reaches_none_of_its_rows(scene, stranger):
    scene.campaign.districts.update(name="Hidden")
    scene.values["key"] = campaign_of(stranger.player, rounds=1).public_id
    for name, parameters in ROUTES.items():
        if {"member", "deed", "district", "fixture_id"} & set(parameters):
            for response in scene.answers(stranger, name):
                assert response.status_code in (302, 404, 422), name
                assert "Hidden" not in response.text, name
                assert "&lt;i id=" not in response.text, name


def test_no_write_is_taken_without_the_csrf_token(scene, owner):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = owner.cookies
    ways_in = (
        reverse("campaigns:new"),
        reverse("campaigns:join", args=[scene.campaign.invite_token]),
        reverse("campaigns:claim", args=[scene.named.claim_token]),
    )
    for address in (*map(scene.url, ROUTES), *ways_in):
        assert strict.post(address).status_code == 403, address
