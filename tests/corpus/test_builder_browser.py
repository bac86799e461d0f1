"""A real Legion, built in a browser on the community's data."""

import os
from pathlib import Path

import pytest

from rosters.armydata.services import install
from tests.builder.journey import Plan, build_and_take_into_battle

CORPUS = os.environ.get("HIVEWAR_CORPUS")
pytestmark = [
    pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder."),
    pytest.mark.browser,
    pytest.mark.django_db(transaction=True),
]

PLAN = Plan(
    faction="VII - Imperial Fists",
    primary=(
        ("High Command", "Praetor"),
        ("Command", "Centurion"),
        ("Troops", "Breacher Squad"),
        ("Troops", "Tactical Squad"),
    ),
    benefit="Combat Veterans",
    auxiliary="Auxiliary - Armoured Fist",
    auxiliary_unit="Land Raider Carrier",
    compulsory_option="Twin heavy bolter",
    copies=3,
    points="1,500",
)


def test_a_legion_is_built_on_a_desktop_and_on_a_phone(new_page, owner):
    install(Path(CORPUS, "army-data", "hh3-2025-11"))
    for width in (1280, 360):
        build_and_take_into_battle(new_page(signed_in_as=owner, width=width, height=740), PLAN)
    armies = [roster.army for roster in owner.player.rosters.all()]
    assert [(army.allegiance, army.problems) for army in armies] == [("Traitor", ())] * 2
