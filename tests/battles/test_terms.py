import itertools

import pytest
from django.urls import reverse

from battles.models import Battle
from battles.theatres.hive_war import rolls
from rulesdata.dice import roll_off
from tests.battles.tabletop import TERMS, field, join, open_battle, text_of


def loaded(*faces):
    return itertools.cycle(faces).__next__


def test_a_new_battle_holds_what_was_chosen(owner):
    a = open_battle(
        owner, mission="desperate-defence", attacker="B", density="inferno", points_limit="1500",
        table_width="48", date="2027-01-09", name="Пепел", later_assets="on",
    )  # fmt: skip
    brief = a.view.details
    assert (brief.name, brief.mission, brief.density) == ("Пепел", "desperate-defence", "inferno")
    assert (brief.points_limit, brief.table, str(brief.date)) == (1500, (48, 48), "2027-01-09")
    assert [side.role for side in brief.sides] == ["defender", "attacker"]
    assert brief.switches.later_assets


def test_a_battle_stores_every_switch_so_later_defaults_cannot_change_it(a):
    assert len(a.battle.switches) == 9


def test_everything_can_be_left_undecided(owner):
    a = open_battle(owner, mission="later", density="later", points_limit="")
    assert "Settle the mission, the density and the points limit" in text_of(a.get())
    refused = a.commit()
    assert refused.status_code == 422
    assert not a.side.committed


def test_the_mission_roll_throws_a_six_again():
    mission, dice = rolls.roll_mission(loaded(6, 6, 4))
    assert (mission.slug, dice) == ("annihilation-protocol", [6, 6, 4])


def test_the_density_roll_follows_the_table():
    rolled = [rolls.roll_density(loaded(face))[0].slug for face in range(1, 7)]
    assert rolled == ["ash", "ash", "rubble", "rubble", "inferno", "inferno"]


def test_a_tied_roll_off_is_rolled_again():
    assert roll_off(loaded(3, 3, 2, 5)) == [(3, 3), (2, 5)]


def test_rolls_are_logged_with_their_dice(owner):
    a = open_battle(owner, mission="roll", density="roll")
    for_mission, for_density = filter(None, (line.happening.dice for line in a.view.log))
    assert rolls.roll_mission(loaded(*for_mission))[0].slug == a.view.mission
    assert rolls.roll_density(loaded(*for_density))[0].slug == a.view.details.density


def test_the_winner_of_the_roll_off_chooses_a_role(owner, opponent):
    a = open_battle(owner, mission="the-gauntlet")
    b = join(a, opponent)
    a.post("hive_war:roles", attacker="roll")
    first, second = a.view.log[-1].happening.dice[-2:]
    winner = "Owner" if first > second else "Opponent"
    assert f"{winner} won the roll-off" in text_of(b.get())
    assert a.side.role is None
    log = a.view.log
    b.post("hive_war:roles", attacker="roll")
    assert a.view.log == log
    b.post("hive_war:roles", attacker="B")
    assert (a.side.role, b.side.role) == ("defender", "attacker")
    assert a.post("hive_war:roles", attacker="A").status_code == 409


def test_new_terms_drop_no_pick_and_check_them_all_again(owner):
    a = open_battle(owner, mission="desperate-defence", attacker="B", density="inferno")
    a.pick("frag-minefield", "medicae-station", "demolition", "sewer-rats")
    a.pick("fortified-position", free="1")
    before = a.side.loadout
    assert a.picks_page().context["breaches"] == []
    a.change_terms(mission="street-by-street", density="ash")
    assert a.side.loadout == before
    codes = {problem.code for problem in a.picks_page().context["breaches"]}
    assert codes == {"asset-role", "stratagem-count", "free-stratagem"}


def test_new_terms_release_a_side_that_had_committed(a, b):
    b.commit()
    a.change_terms(density="ash")
    assert not b.side.committed


def test_a_new_name_releases_nobody(a, b):
    b.commit()
    a.change_terms(name="Grudge match")
    assert b.side.committed
    assert b.view.title == "Grudge match"


def test_stale_terms_keep_what_was_typed_and_can_be_sent_again(a, b):
    seen = field(a.get("hive_war:terms"), "seen")
    b.change_terms(density="ash")
    conflict = a.change_terms(name="Typed with care", density="inferno", seen=seen)
    assert conflict.status_code == 409
    assert 'value="Typed with care"' in conflict.content.decode()
    assert a.view.details.density == "ash"
    a.change_terms(density="inferno", seen=field(conflict, "seen"))
    assert a.view.details.density == "inferno"


@pytest.mark.parametrize(
    "bad",
    [
        {"mission": "nonsense"},
        {"points_limit": "-5"},
        {"points_limit": "9" * 30},
        {"table_width": "7"},
        {"date": "31/31/2020"},
        {"base_asset_points": "1000"},
        {"roster": "not-mine"},
    ],
)
def test_bad_terms_make_no_battle_and_keep_the_rest(owner, bad):
    data = {**TERMS, "mode": "linked", "name": "Kept", **bad}
    response = owner.post(reverse("hive_war:new"), data)
    assert response.status_code == 422
    assert 'value="Kept"' in response.content.decode()
    assert not Battle.objects.exists()


def test_a_double_tap_makes_one_battle(owner):
    first, second = (open_battle(owner, write_key="one-form") for _ in range(2))
    assert first.battle == second.battle
    assert Battle.objects.count() == 1


def test_role_assets_can_be_opened_from_the_picks_page(a):
    a.pick("frag-minefield")
    assert a.picks_page().context["breaches"]
    a.edit(allow_role_assets="1")
    assert not a.picks_page().context["breaches"]


def test_a_missions_reference_page_shows_its_map(anonymous):
    page = anonymous.get(reverse("rules:entry", args=["hive-war", "total-domination"]))
    assert "deployment zones of Total Domination" in page.content.decode()
