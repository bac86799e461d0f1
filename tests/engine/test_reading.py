"""A saved tree read against other data than it was written from."""

from dataclasses import replace

from rosters.engine.defaults import settle
from rosters.engine.reading import read
from rosters.engine.writing import write
from tests.engine.kit import Table, entry, game, group, link, model, profile, unit

RIFLE = entry("rifle", points=2, profiles=[profile("rifle", "Weapon", S=4)])


def army(*links, **more):
    trooper = model("trooper", points=10, entryLinks=list(links), **more)
    return game(unit("squad", trooper), sharedSelectionEntries=[RIFLE])


def saved_army():
    table = Table(army(link("old", "rifle")))
    table.add("rifle", table.add("trooper", table.add("squad"), 10))
    return table.saved


def moved(saved, data):
    settled = settle(read(data, saved), repair=False)
    return write(settled.state), [each.kind for each in settled.findings]


def test_a_line_that_the_data_lacks_keeps_its_price_and_stats_and_can_come_back():
    saved = saved_army()
    away, findings = moved(saved, army())
    assert (away, findings) == (saved, ["lost"])
    assert moved(away, army(link("old", "rifle"))) == (saved, [])


def test_a_lost_line_follows_its_models_count():
    build = read(army(), saved_army())
    build.forces[0].selections[0].selections[0].amount = 5
    assert settle(build).state.totals() == {"pts": 60}


def test_a_line_whose_link_has_gone_takes_the_link_that_is_on_offer():
    shut = group("shut", entryLinks=[link("closed", "rifle")], hidden=True)
    data = army(selectionEntryGroups=[shut, group("open", entryLinks=[link("new", "rifle")])])
    saved, findings = moved(saved_army(), data)
    assert ([*saved.units()[0].walk()][-1].entry_id, findings) == ("new::rifle", [])


def test_gear_for_some_of_a_lines_models_splits_the_line():
    saved = saved_army()
    squad = saved.units()[0]
    troopers = squad.selections[0]
    three = replace(troopers, selections=(replace(troopers.selections[0], number=3),))
    force = replace(saved.forces[0], selections=(replace(squad, selections=(three,)),))

    saved, _ = moved(replace(saved, forces=(force,)), army(link("old", "rifle")))

    lines = saved.units()[0].selections
    assert [[each.number for each in line.walk()] for line in lines] == [[3, 3], [7]]
    assert saved.costs[0].value == 106


def test_odd_and_repeated_ids_are_replaced():
    saved = saved_army()
    twins = (replace(saved.units()[0], id=name) for name in ("a", "a", "../x", ""))
    saved = replace(saved, forces=(replace(saved.forces[0], selections=tuple(twins)),))
    ids = [node.id for node in read(army(), saved).walk()]
    assert len(set(ids)) == len(ids)
    assert all(each.isalnum() for each in ids)
