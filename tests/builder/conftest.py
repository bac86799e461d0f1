"""A roster started on the example army, and short ways to look at it and fill it."""

import pytest
from django.urls import reverse

from rosters.armydata.library import example_set, game_data
from rosters.builder.opening import add_force
from rosters.builder.services import draft_of, editing
from rosters.builder.starting import start_roster
from rosters.engine import edits
from rosters.models import Roster
from rosters.source.document import Details

PRIMARY = "Crusade Primary Detachment"


@pytest.fixture
def roster(owner):
    """Loyalist Lantern Guard at 1,500 points, with an empty Primary Detachment."""
    return start(owner)


def start(client, faction="Lantern Guard", *, limit=1500, allegiance="Loyalist", data_set=""):
    digest = data_set or example_set().digest
    found = next(each for each in game_data(digest).factions if faction in each.name)
    details = Details("Night Watch", allegiance=allegiance, points_limit=limit)
    return start_roster(owner=client.player, data_set=digest, faction_id=found.id, details=details)


def url(name, roster, *args):
    return reverse(f"builder:{name}", args=[roster.public_id, *args])


def fresh(roster):
    return Roster.objects.get(pk=roster.pk)


def draft(roster):
    return draft_of(fresh(roster))


def named(top, name):
    """The first node of this name under a Build or a Node."""
    return next(node for node in top.walk() if node.entry.name.strip() == name)


def line(roster, name):
    return named(draft(roster).build, name)


def add_unit(roster, name, to=PRIMARY):
    """With its defaults. Returns its id."""
    with editing(roster) as edit:
        force = named(edit.build, to)
        options = [each for each in force.menu.choices if each.entry.name.strip() == name]
        fitting = (each for each in options if each.entry.primary in force.option.slot_ids)
        node = edits.add(force, next(fitting, options[0]))
        edit.new.append(node)
        edit.change = f"Added {name}"
    return node.id


def add_detachment(roster, name):
    """To the first chart. Returns its id."""
    with editing(roster) as edit:
        chart = edit.build.forces[0]
        option = next(each for each in chart.option.menu.options if name in each.entry.name)
        force = add_force(chart, option)
        edit.change = f"Added {name}"
    return force.id
