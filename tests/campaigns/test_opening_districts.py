"""Districts remember, and holding them is worth something."""

import random

import pytest

from battles.campaigns.ledger import war_of
from battles.campaigns.opening.grounds import ground_of
from battles.theatres.base import theatres
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.aftermath import collapsed, rebuilt
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.city.placement import check_city
from battles.theatres.hive_war.sheets.catalogue import build_sheet
from battles.theatres.hive_war.summary import side_problems, summarise
from battles.theatres.hive_war.terrain import ruins_in
from rosters.builder.binding.imports import import_roster
from rulesdata.hive_war.pack import pack
from rulesdata.problems import breaches
from tests.battles.tabletop import text_of
from tests.campaigns.club import campaign_of
from tests.campaigns.opened import district_of, opened, settle
from tests.sheets.reading import words_of

HOOKS = theatres()["hive-war"].campaigning


@pytest.fixture
def campaign(owner, opponent):
    return campaign_of(owner.player, players=[owner.player, opponent.player])


@pytest.fixture
def fight(campaign, owner, opponent):
    def open_one(district, **fields):
        fields = {"theatre": district.theatre} | fields
        if district.theatre != "hive-war":
            fields["mission"] = next(iter(theatres()[district.theatre].missions()))
        return opened(campaign, owner, opponent, district=district, **fields)

    return open_one


def shapes(pieces):
    return {piece.id: (piece.kind, piece.x, piece.y) for piece in pieces}


def budget(seat):
    return summarise(seat.view.details, seat.side).budget


def test_a_fallen_ruin_is_rubble_next_time_and_the_district_worsens(campaign, fight):
    district = district_of(campaign)
    first, _ = fight(district)
    assert shapes(fight(district)[0].view.pieces) == shapes(first.view.pieces)
    fell, *stood = ruins_in(first.view.pieces)
    settle(first.battle, "A", [fell.id])
    ground = ground_of(district, war_of(campaign))
    second, _ = fight(district)
    now = shapes(second.view.pieces)
    assert (ground.level_name, second.view.details.density) == ("Rubble", "rubble")
    assert now == shapes(ground.pieces)
    assert now[fell.id] == ("rubble", fell.x, fell.y)
    assert all(now[ruin.id] == ("ruin", ruin.x, ruin.y) for ruin in stood)
    assert [ruin.number for ruin in ruins_in(second.view.pieces)] == [1, 2, 3, 4, 5]
    assert len(ground.can_fall) == 5
    assert not breaches(check_city(second.view.details))


@pytest.mark.parametrize(("remember", "worsen"), [(True, False), (False, True)])
def test_either_effect_can_be_switched_off(campaign, fight, remember, worsen):
    campaign.districts_remember, campaign.districts_worsen = remember, worsen
    campaign.save()
    district = district_of(campaign)
    first, _ = fight(district)
    fell = ruins_in(first.view.pieces)[0]
    settle(first.battle, "A", [fell.id])
    brief = fight(district)[0].view.details
    assert shapes(brief.pieces)[fell.id][0] == ("rubble" if remember else "ruin")
    assert brief.density == ("rubble" if worsen else "ash")


@pytest.mark.parametrize("seed", range(6))
def test_a_city_stays_legal_through_a_long_war(seed):
    lots, pieces = random.Random(seed), generate_city(Brief(density="ash"), str(seed))
    gone = set()
    for density in ("ash", "rubble", *["inferno"] * 5):
        terms = {"density": density, "mission": lots.choice(list(pack().missions))}
        pieces = rebuilt(Brief(pieces=pieces, **terms), str(seed))
        assert not breaches(check_city(Brief(pieces=pieces, inherits_map=True, **terms)))
        ruins = [ruin.id for ruin in ruins_in(pieces)]
        assert len({piece.id for piece in pieces}) == len(pieces)
        assert gone.isdisjoint(ruins)
        gone.update(lots.sample(ruins, lots.randint(0, 3)))
        pieces = collapsed(pieces, gone)


def test_a_battle_keeps_its_map_and_budget_whatever_is_voided(campaign, fight):
    district = district_of(campaign, bonus="asset-point")
    first, _ = fight(district)
    untouched, usual = shapes(first.view.pieces), budget(first)
    settle(first.battle, "A", [ruins_in(first.view.pieces)[0].id])
    a, b = fight(district)
    before = (a.view.pieces, a.view.details.density, budget(a))
    assert budget(a) == budget(b) + 1
    settle(first.battle, "void")
    assert (a.view.pieces, a.view.details.density, budget(a)) == before
    afresh, _ = fight(district)
    assert (shapes(afresh.view.pieces), budget(afresh)) == (untouched, usual)


def test_a_bonus_reaches_the_next_district_and_no_further(campaign, fight):
    held = district_of(campaign, bonus="asset-point", first_holder=campaign.factions.last())
    near, far = district_of(campaign, "Near"), district_of(campaign, "Far")
    near.neighbours.add(held, far)
    a, b = fight(near)
    assert budget(b) == budget(a) + 1
    page = text_of(b.picks_page())
    assert "From the campaign. One more Asset Point" in page
    assert "+ 1 campaign" in page
    assert "From the campaign" not in text_of(a.picks_page())
    words = words_of(build_sheet("briefing", shared=a.view.details, paper="a4"))
    assert f"A {budget(a)} · B {budget(b)}" in words
    assert "From the campaign: an Asset Point." in words
    assert not fight(far)[1].view.side("B").bonuses


def test_the_choice_of_role_replaces_the_proposed_attacker_and_the_roll_off(campaign, fight):
    district = district_of(campaign, bonus="choice-of-role", first_holder=campaign.factions.last())
    a, b = fight(district, mission="the-gauntlet", attacker="A")
    a.post("hive_war:roles", attacker="roll")
    assert "Opponent holds the ground and chooses a role" in text_of(a.get())
    b.post("hive_war:roles", attacker="B")
    assert b.side.role == "attacker"


def test_winning_the_tunnels_gives_a_free_sewer_access_point_above(campaign, fight):
    street, loyalist = district_of(campaign), campaign.factions.first()
    below = district_of(
        campaign, "Sump", theatre="zone-mortalis", above=street, first_holder=loyalist
    )
    assert not fight(street)[0].side.assets
    settle(fight(below)[0].battle, "A")
    a, b = fight(street)
    [gift] = a.side.assets
    assert (gift.slug, summarise(a.view.details, a.side).spent) == ("sewer-access-point", 0)
    assert "Sewer Access Point (free from the campaign)" in text_of(b.get()).replace(" )", ")")
    assert b.edit(edit="add", pick="x", slug=gift.slug, free="1").status_code == 422
    a.edit(edit="remove", pick=gift.id)
    a.pick(gift.slug, gift.slug, free="1")
    a.pick(gift.slug)
    assert [pick.free for pick in a.side.assets] == [True, False]
    assert not breaches(side_problems(a.view.details, a.side))


def test_zone_mortalis_keeps_its_board_and_has_its_own_bonus(campaign, fight):
    loyalist = campaign.factions.first()
    district = district_of(
        campaign, theatre="zone-mortalis", bonus="choice-of-zone", first_holder=loyalist
    )
    district.neighbours.add(district_of(campaign, "Up", bonus="asset-point", first_holder=loyalist))
    a, b = fight(district)
    assert list(a.view.side("A").bonuses) == ["choice-of-zone"]
    assert "so nobody rolls" in text_of(b.post("zone_mortalis:settle", term="top_side"))
    a.post("zone_mortalis:settle", term="top_side", choice="B")
    assert a.view.details.top_side == "B"
    a.battle.pieces.first().delete()
    settle(a.battle, "draw")
    assert shapes(fight(district)[0].view.pieces) == shapes(a.view.pieces)


def test_records_hear_only_of_confirmed_battles(campaign, fight, django_assert_num_queries):
    roster = import_roster(
        owner=campaign.members.first().player, filename="a.txt", data=b"Squad - 100\nTank - 200\n"
    )
    campaign.members.filter(player=roster.owner).update(roster=roster)
    a, b = fight(district_of(campaign), mission="annihilation-protocol")
    a.pick("demolition")
    a.commit()
    b.commit()
    assert (HOOKS.facets([a.battle.pk]), HOOKS.fates(a.view)) == ({}, {})
    squad = roster.army.units[0].id
    a.play("start")
    b.play("unit-state", turn=1, side="A", unit=squad, state="destroyed")
    assert HOOKS.fates(a.view) == {}
    settle(a.battle, "B")
    with django_assert_num_queries(2):
        found = HOOKS.facets([a.battle.pk])[a.battle.pk]
    assert found.battle == {"Density": "Ash"}
    assert found.sides == {"Stratagem": {"A": ("Demolition",), "B": ()}}
    assert HOOKS.fates(a.view) == {"A": {squad: "destroyed"}, "B": {}}
