"""Where the builder steers a player, on data small enough to read."""

from rosters.builder.leads import lead
from rosters.builder.offer import offer
from rosters.builder.opening import charts, has_room
from rosters.builder.slots import slots_of
from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.engine.defaults import settle
from rosters.engine.evaluation import Evaluation
from rosters.engine.tree import Build
from tests.builder.test_unit_controls import entry, group

ROLES = ("Lord", "Leader", "Guard")


def force(name, *inner, least=None, needs="", **slots):
    def slot(role, most):
        bounds = entry(role, least=1 if role == needs else None, most=most)["constraints"]
        return {"id": f"{name}-{role}", "name": role, "targetId": role, "constraints": bounds}

    needed = [{"id": "needed", "type": "min", "value": "1", "field": "forces", "scope": "parent"}]
    return {
        "id": name,
        "name": name,
        "categoryLinks": [slot(*each) for each in slots.items()],
        "forceEntries": list(inner),
        "constraints": needed if least else [],
    }


def unit(name, role, *options):
    links = [{"targetId": role, "primary": "true"}]
    return entry(name, *options, kind="unit", categoryLinks=links)


def faction(forces, *units, own=()):
    roles = [{"id": each, "name": each} for each in (*ROLES, "+1 slot")]
    system = {"id": "game", "forceEntries": forces, "categoryEntries": roles}
    system["costTypes"] = [{"id": "pts", "name": "pts"}]
    book = {"id": "book", "selectionEntries": list(units), "forceEntries": list(own)}
    return GameData([{"gameSystem": system}, {"catalogue": book}]).factions[0]


def rows(book, words=""):
    build = Build(book.data)
    edits.add(build, book.forces.options[0], catalogue=book)
    return [row for section in offer(Evaluation(build), words) for row in section.rows]


def test_a_faction_starts_on_a_chart_that_can_hold_its_units():
    barred = force("Chart", {**force("Primary", least=1, Lord=1), "hidden": "true"})
    others = [barred, force("Allies", Lord=1)]
    book = faction(others, unit("King", "Lord"), own=[force("Court", Lord=1)])
    assert [(each.entry.name, has_room(book, each)) for each in charts(book)] == [
        ("Court", True),
        ("Allies", True),
        ("Chart", False),
    ]


def test_a_counted_category_is_named_by_the_option_that_brings_it():
    favour = entry("Favour", categoryLinks=[{"targetId": "+1 slot"}])
    data = faction([], unit("King", "Lord", group("Gifts:", favour))).data
    assert lead(data, "+1 slot") == "“Favour” (under “Gifts”)"
    assert (lead(data, "King"), lead(data, "unknown")) == ("“King”", "")


def test_a_unit_is_told_of_its_option_that_takes_another_slot():
    demote = {"type": "set-primary", "field": "category", "value": "Leader", "scope": "unit"}
    king = unit("King", "Lord", entry("Prime", entry("Errand", modifiers=[demote])))
    book = faction([force("Chart", Lord=0, Leader=1)], king, unit("Captain", "Leader"))
    assert rows(book, "king")[0].why_not == (
        "No free Lord slot. To use a Leader slot, add it anyway and choose “Prime”, then “Errand”."
    )


def test_a_detachment_that_needs_no_other_unit_is_suggested_first():
    court, watch = force("Court", needs="Lord", Lord=1, Guard=1), force("Watch", Guard=1)
    units = unit("Sentry", "Guard"), unit("King", "Lord")
    book = faction([force("Chart", court, watch, Leader=1)], *units)
    assert [name for name, _, _ in rows(book, "sentry")[0].holders] == ["Watch", "Court"]


def test_the_unit_whose_name_was_typed_comes_first():
    units = unit("Old Sentry", "Lord"), unit("Sentry", "Guard")
    book = faction([force("Chart", Lord=1, Guard=1)], *units)
    assert [row.name for row in rows(book, "sentry")] == ["Sentry", "Old Sentry"]


def test_a_unit_that_the_data_counts_twice_fills_one_prime_slot():
    chart, mark = force("Chart", Lord=3, Guard=2), [{"targetId": "Guard"}]
    chart["categoryLinks"][1]["constraints"][0]["includeChildSelections"] = "true"
    marks = (entry(name, least=1, categoryLinks=mark) for name in ("Prime", "Errand"))
    book = faction([chart], unit("King", "Lord", *marks))
    build = Build(book.data)
    top = edits.add(build, book.forces.options[0], catalogue=book)
    state = settle(build, [edits.add(top, book.menu.options[0])]).state
    prime = slots_of(state, top)[1]
    assert (prime.is_prime, prime.count, prime.most) == (True, 1, 1)


def test_a_points_cap_on_a_chart_counts_the_models_in_its_detachments():
    cap = {"id": "cap", "type": "max", "value": "100", "field": "pts", "scope": "roster"}
    chart = {**force("Allies", force("Allied", Guard=4)), "constraints": [cap]}
    sentry = entry("Sentry", least=10, kind="model", costs=[{"typeId": "pts", "value": "10"}])
    book = faction([chart], unit("Watch", "Guard", sentry))
    build = Build(book.data)
    broken = []
    for _ in range(2):
        top = edits.add(build, book.forces.options[0], catalogue=book)
        line = edits.add(edits.add(top, top.option.menu.options[0]), book.menu.options[0])
        broken.append([each.measure.count for each in settle(build, [line]).findings])
    assert broken == [[], [200]]
