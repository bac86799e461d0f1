from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.models import FrozenArmy
from rosters import services
from rosters.loadouts.models import PreparedLoadout
from rosters.models import Roster
from rosters.source.document import UnitFields
from rulesdata.hive_war.loadout import Loadout, Pick, dump_loadout
from tests.battles.tabletop import join, open_battle, text_of

LIST = b"Line Squad - 120\nGun Tank - 200\n"


def prepare(roster, density, role, loadout):
    PreparedLoadout.objects.create(
        roster=roster, density=density, role=role, document=dump_loadout(loadout)
    )


def test_a_battle_keeps_the_roster_as_it_was_taken(owner, roster_of):
    roster = roster_of(owner)
    a = open_battle(owner, roster=roster.public_id)
    services.add_units(roster=roster, units=[UnitFields(name="Latecomers", points=Decimal(50))])
    assert a.view.side("A").points == 320
    assert "The roster has changed" in text_of(a.get("armies"))
    a.post("bring", "A", roster=roster.public_id)
    assert a.view.side("A").points == 370
    assert FrozenArmy.objects.count() == 1


def test_nobody_takes_another_players_roster(a, b, roster_of):
    assert b.post("bring", "B", roster=roster_of(a.client).public_id).status_code == 422
    assert b.side.army is None


def test_a_guest_imports_inside_the_battle(a):
    guest = join(a)
    guest.post("bring", "B", file=SimpleUploadedFile("list.txt", LIST))
    assert "Gun Tank" in text_of(a.get("armies"))
    assert guest.client.get(Roster.objects.get().get_absolute_url()).status_code == 200


def test_a_bad_file_changes_nothing(a):
    a.post("bring", "A", army_name="Just a name")
    response = a.post("bring", "A", file=SimpleUploadedFile("army.rosz", b"PK\x03\x04cut off"))
    assert response.status_code == 422
    assert a.side.army_name == "Just a name"
    assert not Roster.objects.exists()


@pytest.mark.parametrize(("limit", "status"), [("320", 302), ("319", 422)])
def test_an_army_over_the_limit_needs_a_waiver(owner, roster_of, limit, status):
    a = open_battle(owner, roster=roster_of(owner).public_id, points_limit=limit)
    assert a.commit().status_code == status


def test_hit_and_fade_is_checked_at_the_commitment(owner, roster_of):
    roster = roster_of(owner).public_id
    a = open_battle(owner, roster=roster, mission="assassination-in-the-ruins", attacker="A")
    refused = a.commit()
    assert refused.status_code == 422
    assert "Hit and Fade" in text_of(refused)


def test_the_matching_loadout_is_taken_in_one_tap(owner, roster_of):
    roster = roster_of(owner)
    prepare(roster, "ash", "", Loadout((Pick("1", "vantage-point"),)))
    prepare(roster, "rubble", "", Loadout((Pick("2", "ammo-cache"),), (Pick("3", "demolition"),)))
    a = open_battle(owner, roster=roster.public_id)
    assert "Prepared on your roster: Ammo Cache and Demolition" in text_of(a.picks_page())
    a.edit(use_prepared="")
    assert [pick.slug for pick in a.side.loadout.picks] == ["ammo-cache", "demolition"]


@pytest.mark.parametrize(("mission", "count"), [("desperate-defence", 1), ("the-gauntlet", 0)])
def test_a_prepared_free_pick_comes_only_where_it_is_free(owner, roster_of, mission, count):
    roster = roster_of(owner)
    free = Pick("1", "fortified-position", free=True)
    prepare(roster, "rubble", "defender", Loadout((Pick("2", "ammo-cache"),), (free,)))
    a = open_battle(owner, roster=roster.public_id, mission=mission, attacker="B")
    a.edit(use_prepared="")
    assert (len(a.side.assets), len(a.side.stratagems)) == (1, count)


def test_a_seats_next_holder_is_not_offered_the_last_ones_loadouts(a, b, roster_of):
    roster = roster_of(b.client)
    prepare(roster, "rubble", "", Loadout((), (Pick("1", "demolition"),)))
    b.post("bring", "B", roster=roster.public_id)
    a.post("reissue", mode="linked")
    guest = join(a)
    assert "Prepared on your roster" not in text_of(guest.picks_page())
    assert guest.edit(use_prepared="").status_code == 422
