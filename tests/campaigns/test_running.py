"""Founding a campaign, its overview, its rules and the Organise tab."""

import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.models import Campaign
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.terms import switches_of
from battles.theatres.base import theatres
from tests.campaigns.club import campaign_of, table
from tests.campaigns.night import Desk
from tests.campaigns.organiser import filled, found, guest_in, last_note, url
from tests.pdf_tools import get_pdf, page_count, text_of


def steps(client, campaign):
    return [
        (step.title, step.action) for step in client.get(url(campaign, "overview")).context["steps"]
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_ready_for_its_players(owner, preset):
    campaign = found(owner, preset, plays="on")
    rounds = list(campaign.rounds.all())
    assert tuple(each.points_limit for each in rounds) == PRESETS[preset].limits
    assert rounds[0].starts == datetime.date(2027, 1, 4)
    assert (rounds[1].starts - rounds[0].ends).days == (preset != "event")
    assert campaign.districts.exists() == (preset == "map")
    assert bool(campaign.challenge_cap) == (preset == "ladder")
    assert campaign.members.get().player == owner.player
    assert campaign.invite_token in owner.get(url(campaign, "overview")).text


def test_a_bad_form_founds_nothing_and_keeps_its_name(owner):
    data = {"name": "Kept", "preset": "map", "visibility": "link", "starts": "9999-12-31"}
    response = owner.post(reverse("campaigns:new"), data)
    assert response.status_code == 422
    assert response.context["form"].errors.keys() == {"starts", "theatres"}
    assert 'value="Kept"' in response.text
    assert not Campaign.objects.exists()


def test_theatres_of_two_games_are_refused(owner, monkeypatch):
    monkeypatch.setattr(theatres()["zone-mortalis"], "game", "Another game")
    data = {"name": "Mixed", "preset": "league", "visibility": "link", "theatres": list(theatres())}
    assert "different games" in owner.post(reverse("campaigns:new"), data).text
    assert not Campaign.objects.exists()


def test_the_list_shows_ones_own_and_the_public(owner, opponent, anonymous):
    for visibility in Campaign.Visibility.values:
        campaign_of(owner.player, name=f"War {visibility}", visibility=visibility)
    campaign_of(owner.player, name="War joined", visibility="private", players=[opponent.player])
    for client, names in (
        (owner, {"public", "link", "private", "joined"}),
        (opponent, {"public", "joined"}),
        (anonymous, {"public"}),
    ):
        page = client.get(reverse("campaigns:list")).text
        assert {n for n in ("public", "link", "private", "joined") if f"War {n}" in page} == names


def test_the_overview_leads_everyone_through_a_season(owner, opponent, stranger):
    campaign = campaign_of(owner.player, players=[opponent.player], names=1, rounds=2)
    a, b = campaign.members.all()
    assert steps(owner, campaign) == [("Ready when you are", "Pair Round 1")]
    assert steps(opponent, campaign) == [("You are in", "Choose your roster")]
    assert steps(stranger, campaign) == [("Want to play?", "")]
    first = table(campaign, a, b)
    assert steps(owner, campaign) == [("1 result to come", "Enter results")]
    assert steps(opponent, campaign) == [("Opponent v Example 1", "Go to your table")]
    Desk(owner, first).give("A")
    assert steps(owner, campaign) == [("Round 1 has no games left", "Pair Round 2")]
    assert "Opponent beat Example 1" in stranger.get(url(campaign, "overview")).text
    Desk(owner, table(campaign, a, b, round=2)).give("draw")
    assert steps(owner, campaign) == [("That was the last round", "End it")]


def test_a_ladder_follows_the_calendar_and_an_event_its_pairings(owner):
    began = datetime.date.today() - datetime.timedelta(30)
    for preset, number in (("ladder", 2), ("event", 1)):
        campaign = found(owner, preset, starts=began)
        for page in ("overview", "rounds", "prints"):
            assert owner.get(url(campaign, page)).context["round"].number == number
    listed = owner.get(reverse("campaigns:list")).text
    assert "Round 2 of 3" in listed
    assert "Mustering" in listed


def test_the_overview_and_the_round_count_the_same_results_to_come(owner):
    campaign = campaign_of(owner.player, names=4)
    a, b, c, d = campaign.members.all()
    first = table(campaign, a, b)
    table(campaign, c, d, state="postponed")
    for page in ("overview", "rounds"):
        assert "2 results to come" in owner.get(url(campaign, page)).text
    Desk(owner, first).give("A")
    assert steps(owner, campaign) == [
        ("1 result to come", "Enter results"),
        ("Round 2 need not wait", "Pair Round 2"),
    ]


def test_the_overview_tells_an_organiser_of_a_table_that_has_lost_a_player(owner):
    campaign = campaign_of(owner.player, names=2)
    a, b = campaign.members.all()
    table(campaign, a, b)
    owner.post(url(campaign, "change-place", b.pk), {"do": "drop"})
    assert ("Example 2 dropped out", "See the round") in steps(owner, campaign)


def test_the_overview_keeps_a_late_game_in_sight(owner, opponent, stranger):
    campaign = campaign_of(owner.player, players=[opponent.player, stranger.player], names=1)
    a, b, c = campaign.members.all()
    late = table(campaign, a, c)
    table(campaign, b)
    table(campaign, a, b, round=2)
    assert ("Round 1 is not finished", "See the round") in steps(owner, campaign)
    assert ("Your game in Round 1", "See the round") in steps(opponent, campaign)
    assert len(steps(stranger, campaign)) == 1
    Desk(owner, late).give("A")
    assert len(steps(owner, campaign)) == len(steps(opponent, campaign)) == 1


def test_a_guest_is_not_sent_to_choose_a_roster(owner):
    campaign = campaign_of(owner.player)
    guest, member = guest_in(campaign, "Example")
    assert steps(guest, campaign) == [("You are in", "Keep your link")]
    assert "inside each battle" in guest.get(url(campaign, "place", member.pk)).text


def test_a_newcomer_is_not_suggested_for_the_bye_of_a_finished_round(owner):
    campaign = campaign_of(owner.player, names=4)
    a, b, c, newcomer = campaign.members.all()
    game = table(campaign, a, b)
    table(campaign, c)

    def suggested():
        stranded = owner.get(url(campaign, "round", 1)).context["stranded"]
        return {each.member: each.is_suggested for each in stranded}

    assert suggested() == {c: True, newcomer: True}
    Desk(owner, game).give("A")
    assert suggested() == {c: False, newcomer: False}


def test_the_overview_leads_a_visitor_to_the_prints(owner, anonymous):
    campaign = campaign_of(owner.player)
    assert url(campaign, "prints") in anonymous.get(url(campaign, "overview")).text


@pytest.mark.parametrize("name", ["overview", "players", "schedule", "factions", "rules"])
def test_a_larger_campaign_takes_no_more_queries(owner, name):
    counts = []
    for size in (2, 12):
        campaign = campaign_of(owner.player, names=size, rounds=size)
        members = list(campaign.members.all())
        for a, b in zip(members[::2], members[1::2], strict=True):
            Desk(owner, table(campaign, a, b)).give("A")
        with CaptureQueriesContext(connection) as queries:
            assert owner.get(url(campaign, name)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_settings_are_saved_noted_and_copied_to_battles(owner):
    campaign = campaign_of(owner.player, names=2)
    fixture = table(campaign, *campaign.members.all())
    Desk(owner, fixture).give("A")
    address, mission = url(campaign, "settings"), next(iter(theatres()["hive-war"].missions()))
    changes = {"win_points": 5, "visibility": "private", "missions-hive-war": [mission]}
    assert owner.post(address, filled(owner.get(address), **changes)).status_code == 302
    campaign.refresh_from_db()
    assert (campaign.win_points, campaign.missions) == (5, {"hive-war": [mission]})
    assert "the points for a win from 3 to 5" in last_note(campaign)
    assert campaign.fixtures.get().battle.part_of["is_private"]
    none = owner.post(address, filled(owner.get(address), **{"missions-hive-war": []}))
    assert "Allow a mission" in none.text


def test_a_stale_form_keeps_what_was_typed_and_can_be_sent_again(owner):
    campaign = campaign_of(owner.player)
    address = url(campaign, "settings")
    old = owner.get(address)
    owner.post(address, filled(old, name="First"))
    invalid = owner.post(address, filled(old, name="Second", win_points="x"))
    stale = owner.post(address, filled(invalid, win_points=3))
    assert (invalid.status_code, stale.status_code) == (422, 409)
    assert Campaign.objects.get().name == "First"
    assert owner.post(address, filled(stale)).status_code == 302
    assert Campaign.objects.get().name == "Second"


def test_rulings_are_set_once_for_every_battle(owner):
    campaign = campaign_of(owner.player, names=2)
    data = {"theatre": "zone-mortalis", "seen": 1, "zone-mortalis-influx_die": "d3"}
    assert owner.post(url(campaign, "rulings"), data).status_code == 302
    assert switches_of(Campaign.objects.get(), "zone-mortalis").influx_die == "d3"
    Desk(owner, table(campaign, *campaign.members.all(), theatre="zone-mortalis")).give("A")
    assert campaign.fixtures.get().battle.switches["influx_die"] == "d3"
    assert "(d3)" in owner.get(url(campaign, "rules")).text
    assert owner.post(url(campaign, "rulings"), data).status_code == 409


def test_factions_are_added_renamed_and_removed_while_unused(owner):
    campaign = campaign_of(owner.player, names=1)
    address, (used, unused) = url(campaign, "factions"), campaign.factions.all()
    assert owner.post(address, {"name": "LOYALIST"}).status_code == 422
    owner.post(address, {"name": "Blackshields"})
    owner.post(address, {"faction": used.pk, "seen": "Loyalist", "name": "Throne"})
    stale = owner.post(address, {"faction": used.pk, "seen": "Loyalist", "name": "Typed"})
    assert stale.status_code == 409
    assert 'value="Typed"' in stale.text
    for faction in (used, unused):
        owner.post(address, {"faction": faction.pk, "do": "remove"})
    assert list(campaign.factions.values_list("name", "position")) == [
        ("Throne", 0),
        ("Blackshields", 2),
    ]


def test_rounds_are_added_changed_and_removed_while_empty(owner):
    campaign = found(owner, "ladder")
    address, (first, second, third) = url(campaign, "schedule"), campaign.rounds.all()
    owner.post(address, {"do": "add"})
    assert campaign.rounds.last().starts == third.ends + datetime.timedelta(1)
    data = {"round": third.pk, "seen": 1, "name": "Siege", "points_limit": 2500}
    backwards = {"starts": "2027-05-02", "ends": "2027-05-01"}
    assert "cannot end before" in owner.post(address, data | backwards).text
    assert owner.post(address, data).status_code == 302
    assert owner.post(address, data | {"name": "Late"}).status_code == 409
    owner.post(url(campaign, "add-names"), {"names": "One\nTwo"})
    table(campaign, *campaign.members.all())
    for each in (first, second):
        owner.post(address, {"round": each.pk, "do": "remove"})
    assert [(each.number, each.name) for each in campaign.rounds.all()] == [
        (1, ""),
        (2, "Siege"),
        (3, ""),
    ]
    assert campaign.rounds.first() == first


def test_there_is_always_an_organiser(owner, opponent):
    campaign = campaign_of(owner.player)
    address = url(campaign, "organisers")
    owner.post(address, {"remove": owner.player.pk})
    assert campaign.organisers.get() == owner.player
    assert "No account is called" in owner.post(address, {"name": "Nobody"}).text
    owner.post(address, {"name": "opponent"})
    owner.post(address, {"remove": owner.player.pk})
    assert campaign.organisers.get() == opponent.player
    assert owner.get(address).status_code == 404


def test_an_ended_campaign_is_final_until_it_is_reopened(owner):
    campaign = campaign_of(owner.player)
    address = url(campaign, "settings")
    owner.post(url(campaign, "close"), {"do": "end"})
    assert owner.post(address, filled(owner.get(address), win_points=9)).status_code == 422
    assert owner.post(address, filled(owner.get(address), visibility="public")).status_code == 302
    owner.post(url(campaign, "close"), {"do": "reopen"})
    assert owner.post(address, filled(owner.get(address), win_points=9)).status_code == 302


def test_only_an_unplayed_campaign_is_deleted(owner):
    unplayed, played = found(owner, "map"), campaign_of(owner.player, names=2)
    owner.post(url(unplayed, "add-names"), {"names": "One\nTwo"})
    table(unplayed, *unplayed.members.all(), district=unplayed.districts.first())
    Desk(owner, table(played, *played.members.all())).give("A")
    for campaign in (unplayed, played):
        owner.post(url(campaign, "close"), {"do": "delete"})
    assert Campaign.objects.get() == played


@pytest.mark.django_db(transaction=True)
def test_the_longest_rules_print_on_one_page(owner):
    campaign = campaign_of(owner.player, rounds=40, name="W" * 80, hive={"format": 1})
    campaign.challenge_cap, campaign.win_points = 2, 77
    campaign.missions = {slug: list(each.missions()) for slug, each in theatres().items()}
    for slug, theatre in theatres().items():
        usual = theatre.terms.blank.switches.model_dump()
        campaign.switches[slug] = {key: not on for key, on in usual.items() if type(on) is bool}
    campaign.switches["hive-war"] |= {
        "base_asset_points": 9,
        "role_assets": "anybody",
        "inferno_category": "unlimited",
        "effect_wording": "appendix",
    }
    campaign.switches["zone-mortalis"] = {"influx_die": "d3", "terminal_scoring": "owner"}
    campaign.save()
    campaign.rounds.update(starts="2027-09-20", ends="2027-11-30")
    for position in range(2, 20):
        campaign.factions.create(
            name=f"A faction with a very long name, no. {position}", position=position
        )
    pdf = get_pdf(owner, url(campaign, "rules-sheet"), {"paper": "letter"})
    assert page_count(pdf) == 1
    # A column that overflowed would be cut short, and make no second page.
    last_words = ("(owner).", "Access Point.")
    for words in (
        "this site's own",
        "77",
        "2 challenges",
        "48 hours",
        "each bonus once",
        "is cancelled",
        "toward Inferno",
        *last_words,
    ):
        assert words in text_of(pdf)


def test_a_campaign_with_no_factions_has_no_rules_about_them(owner):
    campaign = found(owner, "event", theatres=["hostile-battlefields"])
    rules = owner.get(url(campaign, "rules")).text.partition("<main")[2]
    assert ("Byes go in turn." in rules, "faction" in rules.lower()) == (True, False)
