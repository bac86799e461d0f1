import re

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from hivewar_site.writes import Refused
from rosters.loadouts.cards import hindrance
from rosters.loadouts.editor import build_editor, edited
from rulesdata.hive_war.check import check_loadout
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches
from rulesdata.problems import breaches
from tests.loadouts.notation import FREE, army, gun, imported, picks, terms, typed

DEFENDING = terms("desperate-defence", role="defender")


def editor_of(loadout, under, force=None, **options):
    return build_editor(loadout, under, force, action_url="/here/", **options)


def cards_of(*args):
    sections = editor_of(*args).sections
    return {card.key: card for each in sections for group in each.groups for card in group.cards}


def html_of(*args, **options):
    return render_to_string("rosters/loadouts/editor.html", {"editor": editor_of(*args, **options)})


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.builds(
        Terms,
        st.sampled_from([None, *pack().missions]),
        st.sampled_from([None, *pack().densities]),
        st.sampled_from([None, "attacker", "defender"]),
        st.sampled_from([None, 1000, 3000, 9000]),
        st.fixed_dictionaries(
            {
                "later_assets": st.booleans(),
                "repeat_assets": st.booleans(),
                "repeat_stratagems": st.booleans(),
                "role_assets": st.sampled_from(["nobody", "anybody"]),
                "inferno_category": st.sampled_from(["one-double", "unlimited"]),
            }
        ).map(Switches.model_validate),
    ),
    st.lists(st.sampled_from([*pack().assets, *pack().stratagems]), min_size=12, max_size=25),
)
def test_a_card_gives_a_reason_exactly_when_taking_it_would_break_a_rule(under, wishes):
    legal = []
    for slug in wishes:
        reason = hindrance(choice_of(slug), picks(*legal), under)
        assert bool(reason) == bool(breaches(check_loadout(picks(*legal, slug), under)))
        legal += [] if reason else [slug]


def test_barred_cards_stay_in_view_with_the_reason():
    cards = cards_of(picks(*["ammo-cache"] * 3, "vantage-point", "demolition"), terms())
    assert len(cards) == 33
    assert cards["snipers-nest"].hindrance == "Costs 2 points; you have 1 left."
    assert cards["frag-minefield"].hindrance == "Defender only, and there are no roles."
    assert cards["booby-traps"].hindrance == "Rubble allows one stratagem from a category."


def test_picks_that_the_terms_no_longer_offer_can_still_be_removed():
    stale = picks("neutron-bomb", FREE)
    assert len(cards_of(picks(), terms(later_assets=True))) == 38
    assert {'remove-0"', 'remove-free"'} == set(re.findall(r'remove-\w+"', html_of(stale, terms())))


def test_the_free_slot_shows_only_where_it_can_be_claimed():
    assert "free-fortified-position" in cards_of(picks(), DEFENDING)
    assert "free-fortified-position" not in cards_of(
        picks(), terms("the-gauntlet", role="defender")
    )


def test_the_meter_shows_its_working():
    editor = editor_of(picks("ammo-cache", FREE), DEFENDING)
    assets, stratagems = editor.assets.meter, editor.stratagems.meter
    assert (assets.used, assets.limit, assets.working) == (2, 8, "5 at 3,000 pts + 3 Rubble")
    assert (stratagems.used, stratagems.limit) == (0, 2)


def test_cards_name_the_units_that_gain_or_say_that_none_would():
    force = army(imported("Burners", gun("Template")), imported("Squad"))
    cards = cards_of(picks(), terms(), force)
    assert cards["fuel-depot"].gains == "Suits Burners."
    assert cards["master-snipers"].gains.startswith("No unit would gain")
    assert cards_of(picks(), terms())["master-snipers"].gains.startswith("Needs")


def test_suitable_units_come_first_and_a_side_without_a_roster_types_one():
    force = army(typed("Squad"), typed("Mortar", keywords=("Ordnance Blast",)))
    shells = picks("siege-shells")
    groups = cards_of(shells, terms(), force)["siege-shells"].unit_groups
    assert [group.units for group in groups] == [[("mortar", "Mortar")], [("squad", "Squad")]]
    assert '<select id="unit-0"' in html_of(shells, terms(), force)
    assert '<input id="unit-0"' in html_of(shells, terms())


@pytest.mark.parametrize(
    ("under", "role_switch", "shown"),
    [
        (terms(), True, True),
        (terms(), False, False),
        (terms(role_assets="anybody"), True, False),
        (DEFENDING, True, False),
        (Terms(), True, False),
    ],
)
def test_the_role_ruling_is_offered_only_where_it_would_help(under, role_switch, shown):
    assert ("allow_role_assets" in html_of(picks(), under, role_switch=role_switch)) == shown


def test_a_locked_editor_shows_the_picks_and_no_controls():
    html = html_of(
        picks("ammo-cache", Pick("s", "siege-shells", unit="<Gun>")), terms(), locked=True
    )
    assert re.findall(r'id="card-([\w-]+)"', html) == ["ammo-cache", "siege-shells"]
    assert "&lt;Gun&gt;" in html
    assert "<form" not in html


def test_ids_are_unique():
    loadout = picks(*["automated-turret", "ammo-cache", "siege-shells"] * 2, FREE, FREE.slug)
    ids = re.findall(r'\sid="([^"]*)"', html_of(loadout, DEFENDING))
    assert len(ids) == len(set(ids)) > 150


@pytest.mark.parametrize("sent", ["", "edit=swap", "edit=add&pick=a&slug=%00", "edit=unit&pick=a"])
def test_a_garbled_tap_is_refused(sent):
    with pytest.raises(Refused):
        edited(picks(), QueryDict(sent), terms(), None)
