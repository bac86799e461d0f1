import json
from decimal import Decimal

import pytest
from django.urls import reverse

from hivewar_site.demo import load_demo
from rosters.loadouts.services import prepared_loadout
from rosters.loadouts.slots import slots_of
from rosters.models import Roster
from rosters.services.lifecycle import create_roster, duplicate_roster
from rosters.source.document import Details, Source, UnitFields
from rulesdata.army import dump_army


def address(roster, key="rubble/defender"):
    return reverse("loadouts:edit", args=[roster.public_id, *key.split("/")])


def take(client, roster, slug, key="rubble/defender", **more):
    return client.post(address(roster, key), {"edit": "add", "pick": slug, "slug": slug, **more})


def slugs(roster, density="rubble", role="defender"):
    loadout = prepared_loadout(roster, density, role)
    return loadout and [pick.slug for pick in loadout.picks]


@pytest.mark.parametrize(
    ("who", "status"), [("opponent", 404), ("stranger", 404), ("anonymous", 302)]
)
def test_only_the_owner_gets_in_even_when_the_roster_is_shared(request, roster, who, status):
    Roster.objects.update(share_token="open-to-all")
    client = request.getfixturevalue(who)
    assert client.get(reverse("loadouts:roster", args=[roster.public_id])).status_code == status
    assert client.get(address(roster)).status_code == status
    assert take(client, roster, "demolition").status_code == status
    assert slugs(roster) is None


def test_loadouts_are_in_no_shared_page_or_stored_army(owner, anonymous, roster):
    take(owner, roster, "booby-traps")
    Roster.objects.update(share_token="open-to-all")
    page = anonymous.get(reverse("rosters:shared", args=["open-to-all"]))
    assert "Ninth Cohort" in page.text
    roster.refresh_from_db()
    assert "booby" not in (page.text + json.dumps(dump_army(roster.army))).lower()


def test_each_density_and_role_has_its_own_loadout(owner, roster):
    take(owner, roster, "demolition")
    take(owner, roster, "frag-minefield", "ash/no-role")
    assert slugs(roster) == ["demolition"]
    assert slugs(roster, "ash", None) == ["frag-minefield"]
    assert slugs(roster, "rubble", "attacker") is None

    page = owner.get(reverse("loadouts:roster", args=[roster.public_id]))
    assert len(page.context["slots"]) == 9
    assert (page.text.count("Breaks a rule"), page.text.count(">Legal<")) == (1, 1)
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("key", ["omega/defender", "ash/spectator"])
def test_there_is_no_other_slot(owner, roster, key):
    assert owner.get(address(roster, key)).status_code == 404


def test_a_double_tap_counts_once_and_taps_from_one_page_are_all_kept(owner, roster):
    for slug in ("ammo-cache", "ammo-cache", "vantage-point"):
        assert take(owner, roster, slug).url == address(roster)
    assert slugs(roster) == ["ammo-cache", "vantage-point"]


def test_a_late_retry_does_not_bring_back_a_removed_pick(owner, roster):
    take(owner, roster, "ammo-cache", write_key="first")
    owner.post(address(roster), {"edit": "remove", "pick": "ammo-cache", "write_key": "second"})
    take(owner, roster, "ammo-cache", write_key="first")
    assert slugs(roster) is None


def test_htmx_gets_the_editor_alone_under_the_rosters_limit(owner, roster):
    take(owner, roster, "siege-shells")
    page = owner.get(address(roster), headers={"HX-Request": "true"})
    assert "<html" not in page.text
    assert page.context["editor"].assets.meter.limit == 8
    assert "Mortar &lt;b&gt;" in page.text
    assert "<b>" not in page.text


def test_a_roster_without_a_limit_goes_by_its_total(owner):
    horde = (("horde", UnitFields("Horde", points=Decimal("1500.5"))),)
    roster = create_roster(owner=owner.player, source=Source(Details("Open"), typed=horde))
    page = owner.get(address(roster))
    assert page.context["editor"].assets.meter.limit == 8
    assert "go by its total of 1,500.5" in page.text


def test_a_refused_tap_says_why_and_changes_nothing(owner, roster):
    take(owner, roster, "demolition")
    page = take(owner, roster, "siege-shells", unit="nobody")
    assert page.status_code == 422
    assert "not in the army" in page.text
    assert slugs(roster) == ["demolition"]


def test_an_archived_rosters_loadouts_are_read_only(owner, roster):
    Roster.objects.update(archived=True)
    assert owner.get(address(roster)).context["editor"].locked
    assert take(owner, roster, "demolition").status_code == 422


def test_an_empty_loadout_can_start_from_another(owner, roster):
    take(owner, roster, "demolition")
    take(owner, roster, "fortified-position", free="1")
    attacker = address(roster, "inferno/attacker")
    assert owner.post(attacker, {"start_from": "ash/attacker"}).status_code == 422
    owner.post(attacker, {"start_from": "rubble/defender"})
    assert slugs(roster, "inferno", "attacker") == ["demolition"]
    assert owner.post(address(roster), {"start_from": "inferno/attacker"}).status_code == 409
    assert slugs(roster) == ["demolition", "fortified-position"]


def test_a_duplicate_gets_its_own_copy_with_the_same_unit(owner, roster):
    take(owner, roster, "siege-shells")
    copy = duplicate_roster(roster=roster)
    take(owner, copy, "ammo-cache")
    assert (slugs(roster), slugs(copy)) == (["siege-shells"], ["ammo-cache", "siege-shells"])
    assert slots_of(copy)["rubble/defender"].worst_problem is None


def test_the_demo_prepares_legal_loadouts_once_and_only_on_its_own_rosters(owner, roster):
    def prepared():
        slots = (slot for each in Roster.objects.order_by("pk") for slot in slots_of(each).values())
        return [slot for slot in slots if slot.loadout.picks]

    load_demo(player=owner.player)
    first = prepared()
    load_demo(player=owner.player)
    assert prepared() == first
    assert len(first) >= 3
    assert all(slot.roster != roster for slot in first)
    assert not [s for s in first if s.worst_problem and s.worst_problem.severity == "breach"]
