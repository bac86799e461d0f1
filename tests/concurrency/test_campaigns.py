from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from battles.campaigns.models import Fixture
from battles.campaigns.opening.services import battle_for
from battles.campaigns.results.tables import table_of
from battles.campaigns.writing import organising
from battles.models import Battle
from tests.battles.tabletop import Seat
from tests.campaigns.club import campaign_of, table
from tests.campaigns.night import Desk
from tests.campaigns.organiser import url
from tests.campaigns.test_files import fields, preview
from tests.concurrency.racing import another_tab, race, statuses


@pytest.fixture
def campaign(owner, opponent, stranger):
    return campaign_of(owner.player, players=[opponent.player, stranger.player], names=2)


@pytest.fixture
def fixture(campaign):
    return table(campaign, *campaign.members.all()[:2])


@pytest.fixture
def seat(campaign, fixture, owner, opponent):
    """On the battle's own pages, which take no lock on the campaign."""
    with organising(campaign, owner.player) as writer:
        return Seat(opponent, battle_for(writer, fixture, set_up=False), "A")


def test_a_round_is_paired_once(campaign, owner):
    members = list(campaign.members.values_list("pk", flat=True))
    form = {"do": "pair", "version": 1, "listed": members, "here": members}
    tabs = (owner, another_tab(owner))
    pairings = (partial(tab.post, url(campaign, "pair", 1), form) for tab in tabs)
    assert statuses(*pairings) == (302, 409)
    assert sorted(campaign.fixtures.values_list("entrants__member", flat=True)) == members


def test_both_players_open_one_battle(campaign, fixture, opponent, stranger):
    address = url(campaign, "open", fixture.public_id)
    first, second = race(*(partial(each.post, address) for each in (opponent, stranger)))
    assert first.url == second.url == Battle.objects.get().get_absolute_url()


def test_one_of_two_claims_gets_the_place(campaign):
    place = campaign.members.last()
    link = reverse("campaigns:claim", args=[place.claim_token])
    claims = (partial(Client().post, link, {"name": name}) for name in ("Ash", "Bo"))
    assert statuses(*claims) == (302, 409)
    assert campaign.members.get(pk=place.pk).player.name == "Ash"


def test_a_rounds_results_do_not_overrule_a_report_unseen(campaign, fixture, seat, owner):
    address, key = url(campaign, "enter", 1), fixture.public_id
    [row] = owner.get(address).context["rows"]
    form = {f"{key}-seen": row.table.stamp, f"{key}-was": row.was, f"{key}-winner": "B"}
    report = partial(seat.post, "report", replaces="", winner="A")
    assert statuses(report, partial(owner.post, address, form)) == (302, 409)
    assert seat.battle.results.get().winner == "A"


def test_a_ruling_does_not_overrule_a_report_unseen(fixture, seat, owner):
    form = {"seen": table_of(fixture).stamp, "form": "ruling", "winner": "B"}
    ruling = partial(owner.post, Desk(owner, fixture).url("rule-result"), form)
    assert statuses(partial(seat.post, "report", replaces="", winner="A"), ruling) == (302, 409)
    assert seat.battle.results.get().winner == "A"


def test_a_table_that_has_just_been_reported_is_not_forfeited(campaign, fixture, seat, owner):
    form = {"do": "forfeit", "by": "A", "version": fixture.version}
    forfeit = partial(owner.post, url(campaign, "arrange", fixture.public_id), form)
    assert statuses(partial(seat.post, "report", replaces="", winner="A"), forfeit) == (302, 422)
    assert Fixture.objects.get().state == Fixture.State.SET
    assert seat.battle.results.get().winner == "A"


def test_an_import_does_not_forfeit_a_table_that_has_just_been_reported(
    campaign, fixture, seat, owner
):
    a, b = (each.member for each in fixture.entrants.order_by("letter"))
    page = preview(owner, campaign, f"Round,Player A,Player B,Result\n1,{a},{b},A forfeited\n")
    bring = partial(owner.post, url(campaign, "files"), fields(page))
    _, imported = race(partial(seat.post, "report", replaces="", winner="A"), bring)
    assert Fixture.objects.get().state == Fixture.State.SET
    assert imported.status_code == 409
    assert seat.battle.results.get().winner == "A"
