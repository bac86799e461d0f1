"""A pairing opens as a battle: its terms, its seats, and doubles."""

import datetime

import pytest
from django.test import Client

from battles.campaigns.opening.services import battle_for, release
from battles.campaigns.running.membership import claim
from battles.campaigns.running.terms import change_settings
from battles.campaigns.writing import taking_part
from battles.models import Battle, FrozenArmy, Mode
from battles.theatres.base import theatres
from battles.visibility import view_of
from hivewar_site.writes import Refused
from rosters.builder.binding.imports import import_roster
from tests.battles.tabletop import Seat, field, text_of, watch_url
from tests.campaigns.club import campaign_of, table
from tests.campaigns.opened import district_of, opened, settle, tap_open
from tests.conftest import make_account


@pytest.fixture
def campaign(owner, opponent, stranger):
    """The stranger organises, and does not play."""
    switches = {"hive-war": {"sudden_death_bonus": 7}}
    players = [owner.player, opponent.player]
    return campaign_of(stranger.player, players=players, names=2, switches=switches)


def give_roster(campaign, client, data=b"Line Squad - 500\nGun Tank - 300\n"):
    roster = import_roster(owner=client.player, filename="list.txt", data=data)
    campaign.members.filter(player=client.player).update(roster=roster)
    return roster


def test_everything_is_filled_in_once(campaign, owner, opponent):
    give_roster(campaign, opponent)
    day, district = datetime.date(2027, 3, 4), district_of(campaign, first_level=1)
    a, _ = opened(
        campaign, owner, opponent, mission="the-gauntlet", attacker="B", date=day, district=district
    )
    assert tap_open(opponent, campaign.fixtures.get()).url == a.battle.get_absolute_url()
    brief = a.view.details
    assert Battle.objects.get().confirm_after == 48
    assert (brief.mission, brief.density, brief.points_limit) == ("the-gauntlet", "rubble", 1500)
    assert (brief.date, brief.switches.sudden_death_bonus) == (day, 7)
    assert [(s.player, s.role) for s in brief.sides] == [
        ("Owner", "defender"),
        ("Opponent", "attacker"),
    ]
    assert brief.sides[1].army.points == 800
    assert sum(piece.kind == "ruin" for piece in brief.pieces) >= 5


def test_an_organiser_only_watches_and_other_members_cannot_open(campaign, owner, stranger):
    fixture = table(campaign, *campaign.members.all()[2:])
    tap_open(owner, fixture)
    assert fixture.battle is None
    landed = tap_open(stranger, fixture).url
    assert fixture.battle.watch_token in landed
    assert "/join/" not in stranger.get(landed).content.decode()
    assert stranger.get(fixture.battle.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("fields", [{"state": "offered"}, {"state": "forfeited"}, {"kind": "bye"}])
def test_some_tables_have_no_battle(campaign, owner, fields):
    fixture = table(campaign, *campaign.members.all()[:2], **fields)
    assert tap_open(owner, fixture).status_code == 302
    assert fixture.battle is None


def test_the_campaigns_terms_are_fixed_and_the_rest_are_not(campaign, owner, opponent):
    a, _ = opened(campaign, owner, opponent, district=district_of(campaign))
    page = a.get("hive_war:terms")
    assert "The campaign sets the density, the mission, the points limit" in text_of(page)
    for change in ({"points_limit": 2000}, {"density": "inferno"}, {"mission": "the-gauntlet"}, {}):
        refused = a.change_terms(**{"sudden_death_bonus": 7 if change else 0} | change)
        assert "The campaign sets" in str(refused.context["refusal"])
    sent = {"name": "Friday", "attacker": "later", "table_width": 72, "table_depth": 48}
    assert a.post("hive_war:terms", seen=field(page, "seen"), **sent).status_code == 302
    brief = a.view.details
    assert (brief.name, brief.density, brief.switches.sudden_death_bonus) == ("Friday", "ash", 7)


def test_players_keep_their_seats(campaign, owner, opponent):
    a, b = opened(campaign, owner, opponent)
    assert "this battle" not in text_of(a.get()).partition("Let others watch")[2]
    for response in (a.post("leave"), b.post("leave"), a.post("reissue", mode="solo")):
        assert "only an organiser changes who plays" in text_of(response)
    assert [side.player for side in a.view.sides] == ["Owner", "Opponent"]


def test_spectators_lose_the_link_when_a_campaign_turns_private(
    campaign, owner, opponent, stranger, anonymous
):
    a, _ = opened(campaign, owner, opponent)
    assert campaign.public_id in anonymous.get(watch_url(a)).content.decode()
    with taking_part(campaign, stranger.player) as writer:
        change_settings(writer, {"visibility": "private"}, campaign.version)
    for name in ("battle", "armies", "result"):
        page = anonymous.get(watch_url(a, name)).content.decode()
        assert campaign.public_id not in page
        assert campaign.name not in page
    assert campaign.public_id in a.get().content.decode()


@pytest.fixture
def against_a_name(campaign, owner):
    members = list(campaign.members.all())
    fixture = table(campaign, members[0], members[3], mission="street-by-street")
    tap_open(owner, fixture)
    return Seat(owner, fixture.battle, "A"), fixture.battle.seats.last()


def test_a_named_seat_can_share_the_device_and_be_given_back(against_a_name):
    a, seat = against_a_name
    a.post("keep", seat=seat.invite_token)
    b = Seat(a.client, a.battle, "B")
    assert "hand-over" in b.picks_page().url
    b.take_device()
    b.pick("demolition")
    assert Client().post(f"/join/{seat.invite_token}/", {"name": "Late"}).status_code == 410
    a.post("give-back", seat=seat.pk)
    assert b.picks_page().status_code == 404
    assert a.view.mode == Mode.LINKED


def test_a_named_seat_can_be_invited_to(against_a_name):
    a, seat = against_a_name
    b, link = Seat(Client(), a.battle, "B"), a.invitation()
    assert "Play as Example 2" in text_of(b.client.get(link))
    b.client.post(link, {"name": "Example 2"})
    b.pick("demolition")
    assert a.view.side("B").player == "Example 2"
    assert a.battle.public_id in b.client.get("/battles/").content.decode()
    assert a.post("keep", seat=seat.invite_token).status_code == 409
    assert a.view.details.side("B").stratagems is None


def test_claiming_a_place_ends_its_keeping(campaign, against_a_name):
    a, seat = against_a_name
    a.post("keep", seat=seat.invite_token)
    claim(claim_token=campaign.members.last().claim_token, player=make_account("Late").player)
    assert a.view.mode == Mode.LINKED
    assert Seat(a.client, a.battle, "B").picks_page().status_code == 404


def test_a_named_partner_is_no_way_into_the_other_sides_secrets(campaign, owner, opponent):
    members = list(campaign.members.all())
    fixture = table(campaign, members[::2], members[1::2])
    tap_open(owner, fixture)
    a, seats = Seat(owner, fixture.battle, "A"), list(fixture.battle.seats.all())
    assert seats[3].invite_token not in a.get().content.decode()
    assert a.post("keep", seat=seats[3].invite_token).status_code == 409
    assert Client().post(f"/join/{seats[2].invite_token}/", {"name": "X"}).status_code == 410
    a.post("keep", seat=seats[1].invite_token)
    a.post("bring", "A", army_name="Partner's", seat=seats[1].pk)
    a.post("bring", "A", army_name="Mine")
    assert (a.view.side("A").army_name, a.view.mode) == ("Mine & Partner's", Mode.LINKED)


@pytest.mark.parametrize("theatre", ["hive-war", "zone-mortalis"])
def test_doubles_share_a_side_and_bring_their_own_armies(owner, opponent, theatre):
    clients = [owner, opponent, make_account("Partner"), make_account("Other")]
    campaign = campaign_of(owner.player, players=[each.player for each in clients])
    members, hooks = list(campaign.members.all()), theatres()[theatre]
    give_roster(campaign, owner)
    mission = next(iter(hooks.missions()))
    where = {"theatre": theatre, "district": district_of(campaign, theatre=theatre)}
    fixture = table(campaign, members[::2], members[1::2], mission=mission, **where)
    tap_open(owner, fixture)
    a, b, partner, _ = (Seat(c, fixture.battle, s) for c, s in zip(clients, "ABAB", strict=True))
    assert "Bring your army" in text_of(partner.get())
    partner.post("bring", "A", roster=give_roster(campaign, partner.client).public_id)
    army = b.view.side("A").army
    assert (army.points, len({unit.id for unit in army.units})) == (1600, 4)
    page = text_of(a.get("armies"))
    assert "100 over the limit" in page
    assert "has changed since" not in page
    for name in (
        "battle",
        "sheets",
        "result",
        *(f"{hooks.namespace}:{t}" for t in ("map", "play")),
    ):
        assert partner.get(name).status_code == 200
    assert b.get("army", "A").status_code == 200
    if hooks.seals_picks:
        partner.pick("demolition")
        assert [pick.slug for pick in a.side.stratagems] == ["demolition"]
        assert b.view.details.side("A").stratagems is None
    a.report("A")
    answer = {"result": a.view.last_report.id, "confirm": "1"}
    assert partner.post("answer-result", **answer).status_code == 422


def test_a_stand_in_takes_the_seat_with_their_own_roster(campaign, owner, opponent):
    members = list(campaign.members.all())
    give_roster(campaign, opponent)
    fixture = table(campaign, members[0], members[3])
    fixture.entrants.filter(letter="B").update(stand_in=opponent.player)
    tap_open(opponent, fixture)
    side = view_of(fixture.battle).side("B")
    assert (side.player, side.points) == ("Opponent", 800)


def test_a_battle_for_a_typed_result_is_bare_until_it_is_opened(
    campaign, owner, django_assert_max_num_queries
):
    give_roster(campaign, owner)
    district = district_of(campaign, bonus="asset-point", first_holder=campaign.factions.first())
    fixture = table(campaign, *campaign.members.all()[:2], district=district)
    with taking_part(campaign, owner.player) as writer, django_assert_max_num_queries(22):
        battle = battle_for(writer, fixture, set_up=False, mapped=False)
    assert (view_of(battle).pieces, view_of(battle).side("A").army) == ((), None)
    tap_open(owner, fixture)
    view = view_of(Battle.objects.get())
    assert view.pieces
    assert (view.side("A").points, list(view.side("A").bonuses)) == (800, ["asset-point"])


def test_only_a_battle_that_has_not_begun_is_released(campaign, owner, opponent):
    give_roster(campaign, owner)
    fresh, begun, ended = (opened(campaign, owner, opponent)[0].battle for _ in range(3))
    Battle.objects.filter(pk=begun.pk).update(in_play=True)
    settle(ended, "A")
    with taking_part(campaign, owner.player) as writer:
        release(writer, campaign.fixtures.get(battle=fresh))
        for battle, reason in ((begun, "has begun"), (ended, "has a result")):
            with pytest.raises(Refused, match=reason):
                release(writer, campaign.fixtures.get(battle=battle))
    assert (Battle.objects.count(), FrozenArmy.objects.count()) == (2, 2)
