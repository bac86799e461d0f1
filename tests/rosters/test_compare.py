"""Two armies side by side, and the History tab's page for it."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from rosters.files import read_source
from rosters.source.compare import Side, compare
from rosters.source.importing import updated_source
from rosters.source.resolve import resolve
from rulesdata.army import Army, Detachment, Unit
from tests.rosters.conftest import open_unit, url
from tests.rosters.round_trip import edited
from tests.rosters.samples import model, selection, small_rosz, unit


def army(**held):
    return Army("A", detachments=tuple(Detachment(name, units=(*x,)) for name, x in held.items()))


def between(old_unit, new_unit):
    old = read_source(small_rosz(old_unit))
    new = updated_source(old, read_source(small_rosz(new_unit)))
    [change] = compare(resolve(old), resolve(new)).changes
    return change


def test_units_are_matched_by_id_and_not_by_name():
    stays, goes, moves = (Unit(key, "Squad", points=Decimal(50)) for key in "abc")
    comes = Unit("d", "Squad", "Troops", Decimal(70))

    found = compare(
        army(Main=[stays, goes, moves], Spare=[]),
        army(Main=[comes, stays], Spare=[replace(moves, name="Second")]),
    )

    assert [(each.unit_id, each.kinds, each.difference) for each in found.changes] == [
        ("d", ("added",), 70),
        ("c", ("renamed", "moved"), 0),
        ("b", ("removed",), -50),
    ]
    assert found.units[1].before == Side("Squad", Decimal(50), ("In Main",))
    assert found.units[1].after == Side("Second", Decimal(50), ("In Spare",))
    assert (found.unchanged, found.difference) == ((stays,), 20)


def test_options_are_counted_by_the_model_that_has_them():
    def squad(leader_has, troopers_have, troopers):
        return unit(
            "Squad",
            "Troops",
            20,
            model("Sergeant", selection(leader_has)),
            model("Trooper", selection(troopers_have, number=troopers), number=troopers),
        )

    change = between(squad("Maul", "Gun", 1), squad("Gun", "Maul", 3))

    assert change.kinds == ("changed",)
    assert change.lost == ("Maul (Sergeant)", "Gun (Trooper)")
    assert change.gained == ("Gun (Sergeant)", "2×\xa0Trooper", "3×\xa0Maul (Trooper)")
    assert (change.before.facts, change.after.facts) == (("Models: 2",), ("Models: 4",))


def test_new_stats_and_rules_show_though_the_price_stands():
    old = unit("Hero", "Command", 90, model("Hero", wounds="3"), rules=["Bold", "Slow"])
    new = unit("Hero", "Command", 90, model("Hero", wounds="4"), rules=["Bold", "Quick"])
    new["rules"][0]["description"] = "Something else."

    change = between(old, new)

    assert change.before.facts == ("Wounds: 3", "Hero: W 3", "Old wording of Bold", "Rule: Slow")
    assert change.after.facts == ("Wounds: 4", "Hero: W 4", "New wording of Bold", "Rule: Quick")


def test_details_and_detachments_are_compared_too():
    dearer = (Detachment("Main", option_points=Decimal(15)), Detachment("Spare"))

    found = compare(army(Main=[]), Army("A", points_limit=1500, detachments=dearer))

    assert found.details.before.facts + found.details.after.facts == ("Limit: none", "Limit: 1,500")
    assert [(each.after.name, each.kinds, each.difference) for each in found.detachments] == [
        ("Main", ("changed",), 15),
        ("Spare", ("added",), 0),
    ]


@pytest.mark.parametrize("seed", range(15))
def test_the_changes_account_for_every_point_and_unit(seed):
    source = read_source(small_rosz())
    before, after = resolve(source), resolve(edited(source, Random(seed), steps=8))

    found = compare(before, after)

    assert sum(each.difference for each in found.changes) == after.points - before.points
    assert set(map(repr, found.unchanged)) <= set(map(repr, before.units))
    assert len(found.unchanged) + sum(bool(each.after) for each in found.units) == len(after.units)
    assert not compare(after, after).changes


def test_the_history_leads_to_a_comparison(owner, roster):
    open_unit(owner, roster, "Captain")(name="<b>Chief</b>", points="85")
    address = url("compare", roster)

    page = owner.get(address).text

    assert f"{address}?before=1" in owner.get(url("history", roster)).text
    assert "&lt;b&gt;Chief" in page and "−15 points" in page and "2 units are the same" in page
    assert "+15 points" in owner.get(address, {"before": 2, "after": 1}).text
    assert "Nothing differs" in owner.get(address, {"before": 2, "after": 2}).text


def test_only_the_owner_compares_and_only_versions_that_exist(owner, stranger, roster):
    assert owner.get(url("compare", roster)).status_code == 200
    assert stranger.get(url("compare", roster)).status_code == 404
    for number in ("2", "x", "-1", "²", "9" * 30):
        assert owner.get(url("compare", roster), {"before": number}).status_code == 404
