"""Leagues, ladders and events of games with no hive and no missions."""

import pytest
from django.urls import reverse

from battles.campaigns.models import Campaign
from battles.theatres.base import theatres
from tests.battles.tabletop import text_of
from tests.campaigns.club import campaign_of, table
from tests.campaigns.night import Desk
from tests.campaigns.opened import tap_open
from tests.campaigns.organiser import filled, found, guest_in, url
from tests.freeplay.tabletop import FREE


@pytest.mark.parametrize(
    ("theatre", "preset"), list(zip(FREE, ("league", "ladder", "event"), strict=True))
)
def test_a_season_from_founding_to_charts(owner, theatre, preset):
    own = theatres()[theatre]
    campaign = found(owner, preset, game=own.game, plays="on")
    assert campaign.theatres == [theatre]
    assert not campaign.hive
    assert not campaign.factions.exists()
    assert {each.points_limit for each in campaign.rounds.all()} == {None}

    guest, _ = guest_in(campaign, "Example guest")
    members = list(campaign.members.values_list("pk", flat=True))
    seen = {"version": campaign.rounds.first().version, "listed": members, "here": members}
    owner.post(url(campaign, "pair", 1), seen | {"do": "pair"})
    fixture = campaign.fixtures.get()
    tap_open(owner, fixture)
    assert (fixture.battle.theatre, fixture.battle.mission) == (theatre, "")
    assert owner.get(fixture.battle.get_absolute_url()).status_code == 200
    terms = reverse(f"{own.namespace}:terms", args=[fixture.battle.public_id])
    changes = filled(owner.get(terms), turns=4, objectives="The bridge, 2")
    assert owner.post(terms, changes).status_code == 302

    def page(name, *args):
        response = owner.get(url(campaign, name, *args), {"format": "html"}, follow=True)
        assert response.status_code == 200, name
        return text_of(response)

    assert "Your own objectives" in page("dispatch", 1)
    assert "The bridge (2 VP)" in page("briefings", 1)
    Desk(owner, fixture).report("A")
    Desk(guest, fixture).answer()
    assert "4 turns" in page("charts")
    for name in ("standings", "chronicle", "rounds", "rules", "rulings", "book", "settings"):
        assert not {"Loyalist", "Traitor", "missions:"} & set(page(name).split()), name


def test_a_map_campaign_needs_a_game_with_a_hive(owner):
    game = theatres()[FREE[0]].game
    data = {"name": "No hive", "preset": "map", "visibility": "link", "game": game}
    assert f"{game} has no hive" in text_of(owner.post(reverse("campaigns:new"), data))
    assert not Campaign.objects.exists()


def test_only_a_game_with_a_hive_is_offered_one(owner):
    heresy, other = found(owner, "league"), found(owner, "league", game=theatres()[FREE[0]].game)
    assert "Add a hive" in text_of(owner.get(url(heresy, "settings")))
    assert "Add a hive" not in text_of(owner.get(url(other, "settings")))


def test_games_never_mix(owner):
    data = {"name": "Mixed", "preset": "league", "visibility": "link", "theatres": FREE}
    assert "different games" in owner.post(reverse("campaigns:new"), data).text
    address = url(found(owner, theatres=FREE[:1]), "settings")
    changes = filled(owner.get(address), theatres=[FREE[0], "hive-war"])
    assert "different games" in owner.post(address, changes).text


def test_a_heresy_table_with_no_mission_yet_still_waits_for_one(owner):
    campaign = campaign_of(owner.player, names=2)
    table(campaign, *campaign.members.all())
    assert (
        "Mission to be chosen" in owner.get(url(campaign, "dispatch", 1), {"format": "html"}).text
    )
