import pytest

from rulesdata.hive_war.edits import (
    MAX_PICKS,
    Add,
    EditError,
    Remove,
    SetUnit,
    SetWeapon,
    apply_edit,
    effect_of,
)
from rulesdata.hive_war.loadout import dump_loadout, load_loadout
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches
from tests.loadouts.notation import FREE, army, gun, imported, picks, terms, typed

BOLTER, LASCANNON = (weapon.slug for weapon in pack().assets["automated-turret"].weapons)
FORCE = army(typed("Squad"), imported("Mortar", gun("Ordnance (D), Blast (5)")))
START = picks("automated-turret", "siege-shells")


def after(loadout, *edits, force=None):
    for edit in edits:
        loadout = apply_edit(loadout, edit, terms(), force)
    return loadout


@pytest.mark.parametrize(
    "edit", [Add("new", "ammo-cache"), Remove("0"), SetWeapon("0", LASCANNON), SetUnit("1", "Gun")]
)
def test_an_edit_made_twice_counts_once_and_survives_storage(edit):
    once = after(START, edit)
    assert once != START
    assert after(once, edit) == once == load_loadout(dump_loadout(once))


def test_each_turret_has_its_own_weapon():
    both = after(START, Add("b", "automated-turret", BOLTER), SetWeapon("0", LASCANNON))
    assert [pick.weapon for pick in both.assets] == [LASCANNON, BOLTER]


def test_the_free_slot_holds_one_pick():
    assert after(picks(FREE), Add("other", FREE.slug, free=True)) == picks(FREE)


def test_the_only_suitable_unit_gets_the_siege_shells():
    assert after(picks(), Add("s", "siege-shells"), force=FORCE).stratagems[0].unit == "mortar"


def test_a_typed_unit_name_is_tidied():
    assert after(START, SetUnit("1", " Old\x00\n Ĝun ")).stratagems[0].unit == "Old Ĝun"


@pytest.mark.parametrize(
    ("edit", "force", "message"),
    [
        (Add("x", "orbital-strike"), None, "no such asset"),
        (Add("", "ammo-cache"), None, "did not arrive whole"),
        (Add("a b", "ammo-cache"), None, "did not arrive whole"),
        (Add("x", "demolition", free=True), None, "No mission gives Demolition free"),
        (Add("x", "ammo-cache", weapon=BOLTER), None, "cannot have that weapon"),
        (SetWeapon("0", "volcano-cannon"), None, "cannot have that weapon"),
        (SetWeapon("gone", BOLTER), None, "has been removed"),
        (SetUnit("0", "Squad"), None, "not given to a unit"),
        (SetUnit("1", "nobody"), FORCE, "not in the army"),
        (SetUnit("1", "x" * 121), None, "at most 120 characters"),
    ],
)
def test_nonsense_is_refused(edit, force, message):
    with pytest.raises(EditError, match=message):
        after(START, edit, force=force)


def test_the_cap_is_above_any_legal_loadout():
    most_points = 99 + max(density.asset_bonus for density in pack().densities.values())
    legal = picks(*["vantage-point"] * most_points, *["demolition"] * 3)
    assert FREE in after(legal, Add(FREE.id, FREE.slug, free=True)).stratagems
    with pytest.raises(EditError, match="at most"):
        after(picks(*["vantage-point"] * MAX_PICKS), Add("x", "demolition"))


def test_the_appendix_wording_applies_only_where_there_is_one():
    cache, relay = pack().assets["ammo-cache"], pack().assets["vox-relay-station"]
    appendix = Switches(effect_wording="appendix")
    assert effect_of(cache, Switches()) == cache.effect
    assert effect_of(cache, appendix) == cache.appendix_effect != cache.effect
    assert effect_of(relay, appendix) == relay.effect
