"""Joining, entering players by name, claiming a place, leaving and changing sides."""

import pytest
from django.test import Client
from django.urls import reverse

from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign
from hivewar_site.accounts.models import Player
from tests.campaigns.club import campaign_of, table
from tests.campaigns.night import Desk
from tests.campaigns.organiser import guest_in, invitation, last_note, url
from tests.conftest import PASSWORD


@pytest.fixture
def campaign(owner):
    return campaign_of(owner.player, visibility="private")


def claim_link(member):
    return reverse("campaigns:claim", args=[member.claim_token])


def test_looking_joins_nobody_and_posting_joins_once(campaign, opponent):
    traitor = campaign.factions.last()
    assert opponent.get(invitation(campaign)).status_code == 200
    assert not campaign.members.exists()
    for _ in range(2):
        assert opponent.post(invitation(campaign), {"faction": traitor.pk}).status_code == 302
    assert campaign.members.get().faction == traitor
    assert last_note(campaign) == "joined the Traitor side."
    guest, place = guest_in(campaign, "Guest")
    assert place.faction.name == "Loyalist"
    assert place.player.return_token in guest.get(url(campaign, "place", place.pk)).text


def test_a_refused_guest_leaves_nothing_behind(campaign, owner, anonymous):
    owner.post(url(campaign, "add-names"), {"names": "Example"})
    before = Player.objects.count()
    refused = anonymous.post(invitation(campaign), {"name": "EXAMPLE"})
    assert "ask the organiser for your own link" in refused.text
    assert 'value="EXAMPLE"' in refused.text
    Campaign.objects.update(ended=True)
    assert anonymous.post(invitation(campaign), {"name": "Late"}).status_code == 422
    assert Player.objects.count() == before


def test_an_invitation_is_replaced_and_closed(campaign, owner, opponent):
    for action in ("renew", "close"):
        old = invitation(campaign)
        owner.post(url(campaign, "invitation"), {"do": action})
        assert opponent.post(old).status_code == 404
        campaign.refresh_from_db()
        assert bool(campaign.invite_token) == (action == "renew")
    assert not campaign.members.exists()


def test_names_are_entered_all_or_none_and_shared_out(campaign, owner):
    address = url(campaign, "add-names")
    owner.post(address, {"names": " One \r\n\r\nTwo\nThree\nFour"})
    assert [each.faction.position for each in campaign.members.all()] == [0, 1, 0, 1]
    for names, reason in (
        ("Five\none", "already a player called one"),
        ("Five\nfive", "Line 2: five is listed twice"),
        ("Five\n\n" + "x" * 61, "Line 3"),
    ):
        response = owner.post(address, {"names": names})
        assert reason in response.text
        assert names in response.text
    assert campaign.members.count() == 4


def test_a_claim_moves_the_place_its_seats_and_its_history_once(owner, opponent, stranger):
    campaign = campaign_of(owner.player, players=[owner.player], names=1)
    own, named = campaign.members.all()
    played, reported = table(campaign, named, own), table(campaign, own, named, round=2)
    Desk(owner, played).give("A")
    Desk(owner, reported).report("A")
    link = claim_link(named)
    assert owner.post(link).status_code == 422
    for _ in range(2):
        assert opponent.post(link, {"write_key": "tapped-twice"}).status_code == 302
    assert stranger.post(link).status_code == 404
    assert campaign.members.get(pk=named.pk).player == opponent.player
    assert opponent.player.seats.count() == 2
    assert not Player.objects.filter(pk=named.player_id).exists()
    assert Desk(opponent, reported).answer().status_code == 302
    record = war_of(campaign).members[named.pk]
    assert (record.won, record.lost) == (1, 1)


def test_a_claimed_seat_leaves_its_keeper(owner, anonymous):
    campaign = campaign_of(owner.player, players=[owner.player], names=1)
    own, named = campaign.members.all()
    fixture = table(campaign, own, named)
    owner.post(url(campaign, "open", fixture.public_id))
    battle = campaign.fixtures.get().battle
    battle.seats.filter(player=named.player).update(keeper=owner.player)
    battle.mode = "shared"
    battle.save()
    anonymous.post(claim_link(named), {"name": "Claimant"})
    battle.refresh_from_db()
    assert (battle.mode, battle.seats.get(player__name="Claimant").keeper) == ("linked", None)
    assert anonymous.get(battle.get_absolute_url()).status_code == 200


def test_only_a_name_only_entry_is_renamed_or_relinked(owner, opponent):
    campaign = campaign_of(owner.player, players=[opponent.player], names=1)
    account, named = campaign.members.all()
    for member in (account, named):
        owner.post(url(campaign, "place", member.pk), {"name": "Renamed", "seen": ""})
        owner.post(url(campaign, "change-place", member.pk), {"do": "relink"})
    places = [(str(each), bool(each.claim_token)) for each in campaign.members.all()]
    assert places == [("Opponent", False), ("Renamed", True)]
    assert Client().get(claim_link(named)).status_code == 404


def test_unplayed_tables_follow_a_change_of_side(owner, opponent):
    campaign = campaign_of(owner.player, players=[opponent.player], names=1)
    mover, other = campaign.members.all()
    played, reported, _ = (table(campaign, mover, other, round=n) for n in (1, 2, 3))
    Desk(owner, played).give("A")
    Desk(opponent, reported).report("A")
    data = {"faction": other.faction_id, "seen": mover.faction_id}
    assert opponent.post(url(campaign, "place", mover.pk), data).status_code == 302
    sides = [each.faction.name for each in mover.entries.order_by("pk")]
    assert sides == ["Loyalist", "Loyalist", "Traitor"]
    assert war_of(campaign).factions[mover.faction_id].points == 3


def test_dropping_out_coming_back_and_being_removed(owner, opponent):
    campaign = campaign_of(owner.player, players=[opponent.player], names=2)
    own, paired, spare = campaign.members.all()
    table(campaign, own, paired)
    for action, dropped in (("drop", True), ("return", False), ("remove", False)):
        opponent.post(url(campaign, "change-place", own.pk), {"do": action})
        assert campaign.members.get(pk=own.pk).dropped == dropped
    assert opponent.post(url(campaign, "change-place", spare.pk), {"do": "drop"}).status_code == 404
    for member in (paired, spare):
        owner.post(url(campaign, "change-place", member.pk), {"do": "remove"})
    assert list(campaign.members.all()) == [own, paired]
    assert not Player.objects.filter(pk=spare.player_id).exists()


def test_a_guest_who_signs_in_keeps_their_place(campaign, opponent):
    guest, place = guest_in(campaign, "Guest")
    signed_in = guest.post(
        reverse("accounts:sign-in"), {"username": "Opponent", "password": PASSWORD}
    )
    guest.post(signed_in.url, {"choice": "move"})
    assert campaign.members.get(pk=place.pk).player == opponent.player
    assert opponent.get(url(campaign, "overview")).status_code == 200


def test_an_organiser_can_take_a_place_later(campaign, owner):
    owner.post(url(campaign, "enlist"))
    assert campaign.members.get().player == owner.player
