"""Army data that is sound in form and odd in content must not break a roster."""

from decimal import Decimal

import pytest
from django.urls import reverse

from rosters.builder.example import built_example
from rosters.files import read_army
from rosters.services import create_roster
from tests.builder.conftest import fresh
from tests.builder.other_sets import (
    changed,
    edited_set,
    exported,
    holder_of,
    move,
    move_url,
    repriced,
    version_in,
    without,
)


@pytest.fixture
def roster(owner):
    return create_roster(owner=owner.player, source=built_example())


def test_a_total_too_large_to_store_is_refused_and_the_list_still_opens(owner, roster):
    address = move_url(roster, edited_set(repriced("trooper", 10**12)))

    refused = owner.post(address, {"version": version_in(owner.get(address))})

    assert refused.status_code == 422 and "Check the prices" in refused.text
    assert fresh(roster).points == roster.points
    assert roster.name in owner.get(reverse("rosters:list")).text


def test_an_endless_fraction_gives_one_total_everywhere(owner, roster):
    seventh = {"type": "divide", "field": "points", "value": "7"}
    move(
        owner, roster, edited_set(repriced("trooper", 10), changed("trooper", modifiers=[seventh]))
    )
    points = roster.army.points

    assert points % 1 and points == points.quantize(Decimal("0.01"))
    assert fresh(roster).points == read_army(exported(roster)).points == points
    move(owner, roster, edited_set(without("trooper")))
    assert roster.army.points == points


def test_a_rules_modifier_can_repeat(owner, roster):
    per_model = {"value": "1", "repeats": "1", "field": "selections", "scope": "self"}
    more = {"type": "increment", "field": "name", "value": "1"}
    more["repeats"] = [{**per_model, "childId": "model"}]

    def counted(documents):
        rule = {"id": "ranks", "name": "Ranks (0)", "modifiers": [more]}
        holder_of(documents, "line-squad")[1].setdefault("rules", []).append(rule)

    move(owner, roster, edited_set(counted))

    squad = next(each for each in roster.army.units if each.name == "Line Squad")
    assert (
        f"Ranks ({squad.models})"
        in owner.get(reverse("rosters:stats", args=[roster.public_id])).text
    )
