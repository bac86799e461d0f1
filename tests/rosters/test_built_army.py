"""A roster on the built-in army data: who reaches it, and how a battle takes it."""

from django.urls import reverse

from rosters.armydata.library import example_set
from rosters.builder import urls as builder_urls
from rosters.builder.binding import urls as binding_urls
from rosters.builder.example import built_example
from rosters.builder.opening import add_force
from rosters.builder.services import editing
from rosters.services import create_roster, set_shared
from rosters.source.resolve import resolve
from rulesdata.army_checks import army_rules, check_limits
from rulesdata.hive_war.army_check import check_army
from tests.builder.conftest import add_unit, start
from tests.loadouts.test_army_check import terms
from tests.rosters.conftest import fresh


def routes(namespace, patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(namespace, pattern.url_patterns)
        else:
            yield f"{namespace}:{pattern.name}", list(pattern.pattern.converters)


def test_only_the_owner_reaches_the_routes_of_the_builder_and_of_updates(
    owner, stranger, anonymous, db
):
    roster = create_roster(owner=owner.player, source=built_example())
    set_shared(roster=roster, shared=True)
    stamp = roster.current.stamp
    known = {"node_id": roster.army.units[0].id, "digest": example_set().digest}
    for name, keys in (
        *routes("builder", builder_urls.urlpatterns),
        *routes("rosters", binding_urls.urlpatterns),
    ):
        address = reverse(name, args=[roster.public_id, *map(known.get, keys)])
        answers = {method: getattr(owner, method)(address) for method in ("get", "post")}
        allowed = [method for method, answer in answers.items() if answer.status_code != 405]
        assert allowed, name
        for method in allowed:
            assert answers[method].status_code != 404, name
            assert getattr(stranger, method)(address).status_code == 404, name
            assert "sign-in" in getattr(anonymous, method)(address).url, name
    assert fresh(roster).current.stamp == stamp


def test_a_battle_takes_the_example_army_for_one_of_heresy(db):
    army = resolve(built_example())
    assert army_rules().cover(army)
    assert check_army(army, terms()) == []


def test_a_lord_of_war_of_the_example_is_held_to_a_battles_lower_limit(owner):
    roster = start(owner, limit=3000)
    with editing(roster) as edit:
        faction = edit.build.forces[0].catalogue
        add_force(edit.build, faction.forces.by_path["lord-of-war"], faction)
        edit.change = "Added a chart"
    add_unit(roster, "Land Fortress", to="Lord of War Detachment")

    assert check_limits(roster.army, 3000) == []
    assert [each.code for each in check_limits(roster.army, 1000)] == ["lord-of-war-share"]
