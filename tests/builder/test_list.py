"""The list, the offer, and rearranging units and detachments, through the real routes."""

import json

import pytest
from django.urls import reverse

from rosters.armydata.services import install
from rosters.builder.services import editing
from rosters.engine import edits
from rosters.files.export import as_saved, write_ros
from rosters.services import set_archived
from rosters.source.edits import version_of
from tests.builder.conftest import (
    PRIMARY,
    add_detachment,
    add_unit,
    draft,
    fresh,
    line,
    named,
    start,
    url,
)
from tests.rosters.conftest import open_unit, unit_named
from tests.rosters.conftest import url as roster_url

CHART, TANKS = "Crusade Force Organization Chart", "Auxiliary - Tank Column"


def take(roster, line_id, *names):
    """Each option under the one before."""
    with editing(roster) as edit:
        node = edit.line(line_id)
        for name in names:
            node = edits.add(node, next(e for e in node.menu.choices if e.entry.name == name))
        edit.change = "Took an option"


def forces(client, roster):
    return {each.name: each for each in client.get(roster.get_absolute_url()).context["forces"]}


def roles(client, roster, force=PRIMARY):
    return {each.name: each for each in forces(client, roster)[force].roles}


def offered(client, roster, **query):
    sections = client.get(url("offer", roster), query).context["sections"]
    return {row.name: row for section in sections for row in section.rows}


def candidates(client, roster, **query):
    page = client.get(url("detachments", roster), query)
    return {each.name: each for each in page.context["candidates"]}


def add(client, roster, order):
    return client.post(url("add", roster), {"add": order}, follow=True)


def arrange(client, roster, line_id, action, **fields):
    return client.post(url("arrange", roster), {"line": line_id, "action": action, **fields})


def held(roster):
    detachments = fresh(roster).army.all_detachments()
    return {each.name: [unit.name for unit in each.units] for each in detachments if each.units}


def add_allies(client, roster, faction="Cinder Host"):
    found = next(each for each in draft(roster).build.data.factions if faction in each.name)
    allies = candidates(client, roster, faction=found.id)["Allied Detachment and its Auxiliary"]
    add(client, roster, allies.order)


def test_slots_show_filled_free_and_prime(owner, roster):
    add_unit(roster, "Line Squad")
    take(roster, add_unit(roster, "Line Squad"), "Prime Unit", "Drilled")
    add_unit(roster, "Marshal")
    shown = roles(owner, roster)
    assert list(shown) == ["High Command", "Command", "Troops", "Transport"]
    assert shown["Troops"].standing == "2 of 4 · Prime 1 of 1"
    assert shown["Troops"].pips == ["prime full", "full", "", ""]
    assert [each.marks for each in shown["Troops"].lines] == [[], [("ember", "Prime")]]
    assert shown["Troops"].query and not shown["High Command"].query


def test_an_option_can_open_a_hidden_slot(owner, roster):
    take(roster, add_unit(roster, "Line Squad"), "Prime Unit", "Spare Berth")
    assert roles(owner, roster)["Armour"].standing == "0 of 1"
    assert not offered(owner, roster)["Battle Tank"].why_not


def test_an_allowance_says_what_is_used_and_what_raises_it(owner, roster):
    add_detachment(roster, TANKS)
    chart = forces(owner, roster)[CHART]
    auxiliary = chart.allowances[0]
    assert (auxiliary.standing, auxiliary.is_broken) == ("1 of 0", True)
    assert "“Command”" in auxiliary.raised_by and chart.marks == [("breach", "Problem")]
    folded = owner.get(roster_url("edit", roster)).text.split("How to get more")[1]
    assert "Auxiliary Detachments:</strong> take “Command” or “" in folded
    add_unit(roster, "Captain")
    assert forces(owner, roster)[CHART].allowances[0].standing == "1 of 1"


def test_one_tap_adds_a_unit_at_the_offered_price_and_opens_it(owner, roster):
    row = offered(owner, roster)["Line Squad"]
    page = add(owner, roster, row.order)
    assert page.context["chosen"] == line(roster, "Line Squad").id
    assert str(fresh(roster).army.points) == row.price == "180"
    assert "sections" not in page.context


def test_the_offer_is_searched_by_name_role_or_slot(owner, roster):
    assert list(offered(owner, roster, q="TANK bat")) == ["Battle Tank"]
    assert list(offered(owner, roster, q="support")) == ["Gun Team", "Lamplighter Squad"]
    assert offered(owner, roster, q="<nothing>") == {}
    aim = roles(owner, roster)["Transport"].query
    page = owner.get(f"{url('offer', roster)}?{aim}", headers={"HX-Target": "offer-results"})
    assert "Carrier" in page.text and "Captain" not in page.text and "<h1" not in page.text
    assert "Battle Tank" in owner.get(f"{url('offer', roster)}?{aim}&q=tank").text


def test_a_unit_with_no_slot_comes_with_its_detachment_or_anyway(owner, roster):
    row = offered(owner, roster)["Battle Tank"]
    ((name, order, catch),) = row.holders
    assert (row.why_not, name) == ("No free Armour slot.", TANKS)
    assert catch == "No allowance left for Auxiliary Detachments. For more, take “Command”."
    add_unit(roster, "Captain")
    add(owner, roster, order)
    assert held(roster)[TANKS] == ["Battle Tank"] and not fresh(roster).army.problems
    add(owner, roster, offered(owner, roster)["Siege Walker"].order)
    assert "data-no-slot" in [each.code for each in fresh(roster).army.problems]
    assert roles(owner, roster)["War-engine"].lines[0].marks == [("breach", "Problem")]


def test_a_lord_of_war_comes_with_its_own_top_force(owner):
    roster = start(owner, limit=3000)
    add(owner, roster, offered(owner, roster)["Land Fortress"].holders[0][1])
    assert held(roster) == {"Lord of War Detachment": ["Land Fortress"]}
    assert not fresh(roster).army.problems


def test_a_hidden_unit_says_what_it_needs(owner):
    loyal, traitor = (start(owner, "Cinder Host", allegiance=e) for e in ("Loyalist", "Traitor"))
    why_not = offered(owner, loyal)["Oathbroken Mob"].why_not
    assert why_not == "Needs an army with “Traitor” (under “Allegiance”)."
    assert not offered(owner, traitor)["Oathbroken Mob"].why_not


def test_detachments_are_offered_with_their_slots_and_limits(owner, roster):
    add_unit(roster, "Captain")
    found = candidates(owner, roster, to=line(roster, CHART).id)
    assert (found[TANKS].cost, found[TANKS].why_not) == ("Auxiliary Detachments: 1", "")
    assert "Armour" in found[TANKS].slot_line
    assert list(found)[-1] == PRIMARY and found[PRIMARY].why_not.startswith("Already at its limit")


def test_allies_have_their_own_faction(owner, roster):
    add_allies(owner, roster)
    allies = forces(owner, roster)["Allied Detachment and its Auxiliary"]
    assert allies.faction == "Cinder Host (example)"
    assert "Oathbroken Mob" in offered(owner, roster)


def test_a_second_chart_starts_with_the_armys_allegiance(owner, roster):
    add(owner, roster, candidates(owner, roster)["Zone Mortalis"].order)
    assert forces(owner, roster)["Zone Mortalis"].options[0].facts == "Loyalist"


def test_a_move_keeps_the_id_options_and_price(owner, roster):
    unit_id = add_unit(roster, "Line Squad")
    take(roster, unit_id, "Prime Unit", "Drilled")
    open_unit(owner, roster, "Line Squad")(points=99)
    before = [(each.id, each.amount) for each in line(roster, "Line Squad").walk()]
    add_allies(owner, roster)
    target = line(roster, "Allied Detachment")
    assert f'value="{target.id}"' in owner.get(url("line", roster, unit_id)).text
    arrange(owner, roster, unit_id, "move", to=target.id)
    moved = line(roster, "Line Squad")
    assert [(each.id, each.amount) for each in moved.walk()] == before
    assert moved.catalogue is target.catalogue and not any(e.option.lost for e in moved.walk())
    assert held(roster) == {"Allied Detachment": ["Line Squad"]}
    assert unit_named(roster, "Line Squad").points == 99


def test_a_unit_cannot_move_to_a_faction_that_lacks_it(owner, roster):
    unit_id = add_unit(roster, "Lamplighter Squad")
    add_allies(owner, roster)
    page = arrange(owner, roster, unit_id, "move", to=line(roster, "Allied Detachment").id)
    assert page.status_code == 422 and "has no Lamplighter Squad" in page.text
    assert held(roster) == {PRIMARY: ["Lamplighter Squad"]}


def test_a_name_is_exported_and_a_duplicate_has_it_with_the_price(owner, roster):
    unit_id = add_unit(roster, "Captain")
    open_unit(owner, roster, "Captain")(points=5)
    arrange(owner, roster, unit_id, "rename", custom_name="Old <b>Flint")
    assert b"Old &lt;b&gt;Flint" in write_ros(as_saved(fresh(roster).current.source))
    arrange(owner, roster, unit_id, "copy")
    assert [(e.name, e.points) for e in fresh(roster).army.units] == [("Old <b>Flint", 5)] * 2
    assert "<b>Flint" not in owner.get(roster.get_absolute_url()).text
    assert arrange(owner, roster, unit_id, "rename", custom_name="x" * 121).status_code == 422
    arrange(owner, roster, unit_id, "rename", custom_name="")
    assert held(roster) == {PRIMARY: ["Captain", "Old <b>Flint"]}


def test_the_unit_form_and_its_actions_change_the_tree(owner, roster):
    unit_id = add_unit(roster, "Battle Tank")
    add_detachment(roster, TANKS)
    save = open_unit(owner, roster, "Battle Tank")
    assert save(detachment="Nowhere").status_code == 422
    save(name="Anvil", notes="Scorched", detachment=TANKS, points=1)
    node = line(roster, "Battle Tank")
    assert (node.custom_name, node.custom_notes, node.parent.entry.name) == (
        "Anvil",
        "Scorched",
        TANKS,
    )
    assert fresh(roster).current.source.overrides[unit_id].changed == ("points",)
    assert save(points=2).status_code == 409
    for action in ("copy", "remove"):
        owner.post(roster_url("unit-action", roster, unit_id), {"action": action})
    source = fresh(roster).current.source
    assert held(roster) == {TANKS: ["Anvil"]} and line(roster, "Battle Tank").id != unit_id
    assert (source.copies, source.removed) == ((), ()) and unit_id not in source.overrides


def test_typed_units_stay_with_their_detachment(owner, roster):
    first, _ = add_detachment(roster, TANKS), add_detachment(roster, TANKS)
    for name, detachment in (("Gone", TANKS), ("Kitbash", f"{TANKS} (2)"), ("Loose", "")):
        typed = {"name": name, "role": "Armour", "points": 50, "detachment": detachment}
        owner.post(roster_url("add-unit", roster), typed)
    arrange(owner, roster, first, "remove")
    assert held(roster) == {TANKS: ["Kitbash"], "Added units": ["Loose"]}
    (kitbash,) = roles(owner, roster, TANKS)["Armour"].lines
    assert kitbash.marks == [("", "Typed")]
    assert roles(owner, roster, TANKS)["Armour"].standing.startswith("1 of ")
    assert roles(owner, roster, "Added units")["Armour"].lines[0].name == "Loose"


def test_a_detachment_can_be_of_another_faction_than_its_chart(owner, roster):
    other = next(each for each in draft(roster).build.data.factions if "Cinder" in each.name)
    found = candidates(owner, roster, to=line(roster, CHART).id, faction=other.id)
    add(owner, roster, found[TANKS].order)
    assert line(roster, TANKS).catalogue is other
    assert forces(owner, roster)[TANKS].faction == other.name
    assert owner.get(url("offer", roster)).text.count('class="offer-faction"') == 2


def test_a_unit_is_offered_a_move_to_detachments_but_not_to_their_chart(owner, roster):
    tanks, address = add_detachment(roster, TANKS), url("line", roster, add_unit(roster, "Captain"))
    page = owner.get(address).text
    assert f'<option value="{tanks}"' in page
    assert f'<option value="{line(roster, CHART).id}"' not in page


def test_waiving_leaves_the_chosen_unit_open(owner, roster):
    address = url("line", roster, team := add_unit(roster, "Gun Team"))
    assert owner.get(address).text.count(f'name="chosen" value="{team}"') == 2
    (problem,) = fresh(roster).army.problems
    fields = {"version": version_of(problem), "note": "Agreed", "chosen": team}
    assert owner.post(roster_url("waive", roster), fields).url == address


def test_two_browsers_change_different_things_from_old_pages(owner, roster):
    captain, squad = add_unit(roster, "Captain"), add_unit(roster, "Line Squad")
    order, save = offered(owner, roster)["Carrier"].order, open_unit(owner, roster, "Captain")
    arrange(owner, roster, squad, "remove")
    add(owner, roster, order)
    assert save(points=7).status_code == 302
    assert held(roster) == {PRIMARY: ["Captain", "Carrier"]}
    assert arrange(owner, roster, squad, "copy").status_code == 409
    assert named(draft(roster).build, "Captain").id == captain


@pytest.mark.parametrize("order", ["", "to=roster", "to=roster&force=x", "to={}&unit=x", "to={}"])
def test_a_wrong_order_adds_nothing(owner, roster, order):
    stamp = fresh(roster).current.stamp
    page = add(owner, roster, order.format(line(roster, PRIMARY).id))
    assert page.status_code in (409, 422) and fresh(roster).current.stamp == stamp


def test_only_units_move_and_the_last_chart_stays(owner, roster):
    chart, side, captain = (
        line(roster, CHART).id,
        line(roster, "Loyalist").id,
        add_unit(roster, "Captain"),
    )
    wrong = [
        (chart, "remove"),
        (chart, "copy"),
        (side, "remove"),
        ("roster", "remove"),
        (captain, ""),
    ]
    assert {arrange(owner, roster, *each).status_code for each in wrong} == {422}
    assert arrange(owner, roster, captain, "move", to=side).status_code == 422
    assert not any(each.can_remove for each in forces(owner, roster).values())


def test_an_archived_roster_offers_no_editing(owner, roster):
    unit_id = add_unit(roster, "Captain")
    order = offered(owner, roster)["Carrier"].order
    set_archived(roster=roster, archived=True)
    addresses = (
        url("offer", roster),
        url("line", roster, unit_id),
        roster_url("unit", roster, unit_id),
    )
    for address in addresses:
        text = owner.get(address).text
        assert "Captain" in text and "hx-post" not in text and "/build/offer/" not in text
        assert "Add a unit" not in text
    assert add(owner, roster, order).status_code == 422


def test_the_builder_is_marked_as_part_of_rosters(owner, roster):
    assert 'aria-current="true">Rosters<' in owner.get(url("offer", roster)).text


def test_only_the_owner_reaches_the_builder(stranger, roster):
    for name in ("offer", "detachments"):
        assert stranger.get(url(name, roster)).status_code == 404
    for name in ("add", "arrange"):
        assert stranger.post(url(name, roster)).status_code == 404


def test_a_roster_without_data_keeps_the_plain_editor(owner):
    owner.post(reverse("rosters:new"), {"name": "Typed"})
    roster = owner.player.rosters.get()
    assert "Add by role" in owner.get(url("offer", roster)).text
    assert add(owner, roster, "to=roster").status_code == 422


def restricted_slot_set(folder):
    """One unit with two root links: to a plain slot, and to one that is kept for it."""

    def role(category):
        return [{"id": f"as-{category}", "targetId": category, "primary": "true"}]

    def force(name, category):
        limit = {"id": f"{name}-max", "type": "max", "value": "1", "field": "selections"}
        slot = {"id": f"{name}-slot", "targetId": category, "constraints": [limit]}
        return {"id": name, "name": name, "categoryLinks": [slot]}

    gun = {"id": "gun", "name": "Gun", "type": "upgrade"}
    system = {
        "id": "game",
        "name": "Restricted",
        "categoryEntries": [
            {"id": "plain", "name": "Recon"},
            {"id": "kept", "name": "Recon - Scouts only"},
        ],
        "forceEntries": [force("Patrol", "plain"), force("Picket", "kept")],
        "sharedSelectionEntries": [
            {"id": "scout", "name": "Scout", "type": "model", "selectionEntries": [gun]}
        ],
    }
    links = [
        {
            "id": f"to-{each}",
            "targetId": "scout",
            "type": "selectionEntry",
            "categoryLinks": role(each),
        }
        for each in ("kept", "plain")
    ]
    catalogue = {"id": "scouts", "name": "Scouts", "gameSystemId": "game", "entryLinks": links}
    (folder / "game.json").write_text(json.dumps({"gameSystem": system}))
    (folder / "scouts.json").write_text(json.dumps({"catalogue": catalogue}))
    return install(folder).digest


def test_a_unit_with_two_links_is_offered_once_and_takes_the_link_that_fits(owner, tmp_path):
    roster = start(owner, "Scouts", data_set=restricted_slot_set(tmp_path))
    (section,) = owner.get(url("offer", roster)).context["sections"]
    assert (section.title, [row.name for row in section.rows]) == ("Recon", ["Scout"])
    add(owner, roster, section.rows[0].order)
    scout = line(roster, "Scout")
    take(roster, scout.id, "Gun")
    add(owner, roster, candidates(owner, roster)["Picket"].order)
    arrange(owner, roster, scout.id, "move", to=line(roster, "Picket").id)
    paths = [each.option.path for each in line(roster, "Scout").walk()]
    assert (scout.option.path, paths) == ("to-plain::scout", ["to-kept::scout", "to-kept::gun"])
    assert not fresh(roster).army.problems
