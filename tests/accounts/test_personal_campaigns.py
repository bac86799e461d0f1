"""A deleted player leaves a campaign's standings as they were, and nobody in it stuck."""

import pytest
from django.urls import reverse

from battles.campaigns import demo
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, Fixture
from battles.campaigns.pairing import changes, seating
from battles.campaigns.rules.standings import faction_standings, member_standings
from battles.campaigns.running import membership, organisers
from battles.campaigns.running.services import set_ended
from battles.campaigns.writing import organising
from battles.models import Battle
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player, User
from hivewar_site.writes import Refused
from tests.accounts.personal import (
    DELETE,
    Download,
    campaign_url,
    delete,
    is_stored,
    models_holding,
    plant_secret,
)
from tests.battles.tabletop import Seat, text_of
from tests.campaigns.club import campaign_of, table
from tests.campaigns.opened import opened, tap_open
from tests.conftest import make_account

NAME = "Quillon"
PAGES = "overview players standings chronicle charts rounds hive organisers files export"


@pytest.fixture
def leaver(db):
    return make_account(NAME)


def standings(campaign):
    war = war_of(campaign)
    return member_standings(war), faction_standings(war), war.districts


def test_the_example_season_outlives_its_founder(leaver, opponent):
    demo.load(leaver.player)
    campaign = Campaign.objects.get()
    own = campaign.members.get(player=leaver.player)
    rival = campaign.members.exclude(claim_token="").first()
    membership.claim(claim_token=rival.claim_token, player=opponent.player)
    feed = reverse("campaigns:feed", args=[own.feed_token])

    assert "You are the only organiser" in text_of(leaver.get(DELETE))
    assert delete(leaver).status_code == 422
    assert User.objects.filter(username=NAME).exists()
    with organising(campaign, leaver.player) as writer:
        organisers.add_organiser(writer, "Opponent")
    before, battles = standings(campaign), Battle.objects.exclude(part_of={}).count()

    assert delete(leaver).status_code == 302
    assert standings(campaign) == before
    assert Battle.objects.count() == battles
    assert not models_holding(NAME)
    assert opponent.get(feed).status_code == 404
    assert list(campaign.organisers.all()) == [opponent.player]
    urls = [campaign_url(campaign, name) for name in PAGES.split()]
    urls += [campaign_url(campaign, name, own.pk) for name in ("place", "player-record")]
    for fixture in campaign.fixtures.filter(entrants__member=own).select_related("battle")[2:]:
        urls += [campaign_url(campaign, "table", fixture.public_id)]
        urls += [reverse("battles:battle", args=[fixture.battle.watch_token])]
    for url in ["/", "/battles/", *urls]:
        page = opponent.get(url, follow=True)
        assert (page.status_code, NAME in page.text) == (200, False), url
    assert "Deleted player" in opponent.get(campaign_url(campaign, "standings")).text


def test_the_only_organiser_may_end_the_campaign_instead(leaver, opponent):
    campaign = campaign_of(leaver.player, players=[opponent.player], preset="league")
    with organising(campaign, leaver.player) as writer:
        set_ended(writer, True)
    assert delete(leaver).status_code == 302
    assert "Deleted player" in opponent.get(campaign_url(campaign, "overview")).text


def test_the_chronicle_forgets_them_and_tells_two_apart(owner, leaver, opponent):
    campaign = campaign_of(owner.player, players=[opponent.player], names=1, preset="league")
    other, own = campaign.members.all()
    with organising(campaign, owner.player) as writer:
        membership.rename(writer, own, "Penname")
    membership.claim(claim_token=own.claim_token, player=leaver.player)
    own = campaign.members.get(player=leaver.player)
    with organising(campaign, owner.player) as writer:
        organisers.add_organiser(writer, NAME)
        membership.change_side(writer, own, other.faction)
        membership.set_dropped(writer, own, True)
        membership.set_dropped(writer, own, False)
        changes.forfeit(writer, table(campaign, own, other), "A")
        changes.cancel(writer, table(campaign, other, own))
        changes.cancel(writer, table(campaign, own))
        organisers.remove_organiser(writer, leaver.player.pk)
    offer = table(campaign, own, other, kind="challenge", state=Fixture.State.OFFERED)
    before = standings(campaign)

    delete(leaver)
    delete(opponent)
    assert standings(campaign) == before
    assert not models_holding(NAME)
    assert not models_holding("Penname")
    assert not Fixture.objects.filter(pk=offer.pk).exists()
    assert all(member.dropped for member in campaign.members.all())
    chronicle = text_of(owner.get(campaign_url(campaign, "chronicle")))
    assert "(Deleted player v Deleted player 2)" in chronicle
    with (
        organising(campaign, owner.player) as writer,
        pytest.raises(Refused, match="left the site"),
    ):
        membership.set_dropped(writer, campaign.members.first(), False)


def test_a_table_that_they_were_to_stand_in_at_goes_back_to_its_player(owner, leaver, opponent):
    campaign = campaign_of(owner.player, players=[opponent.player, owner.player, leaver.player])
    away, other, own = campaign.members.all()
    fixture = table(campaign, away, other)
    with organising(campaign, owner.player) as writer:
        seating.set_stand_in(writer, fixture, away.pk, own)
    fixture.round.absent.add(own)
    got = Download(leaver).document
    assert (len(got["stand_ins"]), got["memberships"][0]["absent_from_rounds"]) == (1, [1])

    delete(leaver)
    assert not models_holding(NAME)
    tap_open(opponent, fixture)
    assert {seat.player for seat in fixture.battle.seats.all()} == {opponent.player, owner.player}


@pytest.mark.parametrize("slug", [slug for slug, each in theatres().items() if each.has_secrets])
def test_nobody_can_borrow_their_seat_at_a_table(slug, owner, leaver, opponent, stranger):
    campaign = campaign_of(owner.player, players=[leaver.player, opponent.player], theatres=[slug])
    a, b = opened(campaign, leaver, opponent, theatre=slug, mission="")
    secrets, token = plant_secret(a, "Alphanote"), a.battle.seats.first().invite_token
    later = table(campaign, *campaign.members.all(), theatre=slug, round=2)
    delete(leaver)
    assert not any(map(is_stored, secrets))
    tap_open(opponent, later)
    for battle, key in ((a.battle, token), (later.battle, later.battle.seats.first().invite_token)):
        seat = Seat(opponent, battle, "B")
        assert "Share this device" not in text_of(seat.get())
        assert seat.post("keep", seat=key).status_code == 409
        stranger.post(f"/join/{key}/")
        assert not battle.seats.exclude(keeper=None).exists()
    b.report("B")
    assert b.view.result.confirms_at is not None


def test_a_partner_plays_on_with_the_sides_secrets(owner, leaver, opponent):
    players = [leaver.player, owner.player, opponent.player]
    campaign = campaign_of(owner.player, players=players)
    *pair, other = campaign.members.all()
    fixture = table(campaign, pair, other)
    tap_open(leaver, fixture)
    secrets = plant_secret(Seat(leaver, fixture.battle, "A"), "Alphanote")
    delete(leaver)
    assert all(map(Download(owner).holds, secrets))
    assert not any(map(Download(opponent).holds, secrets))


def test_a_seat_that_they_kept_for_an_absent_player_is_offered_afresh(owner, leaver):
    campaign = campaign_of(owner.player, players=[leaver.player], names=1)
    fixture = table(campaign, *campaign.members.all())
    tap_open(leaver, fixture)
    kept = fixture.battle.seats.last()
    token = kept.invite_token
    assert Seat(leaver, fixture.battle, "A").post("keep", seat=token).status_code == 302
    delete(leaver)
    kept.refresh_from_db()
    assert (kept.is_open, kept.battle.mode) == (True, "linked")
    assert kept.invite_token not in ("", token)
    assert Player.objects.filter(name="Example 1").exists()
