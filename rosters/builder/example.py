"""A legal army on the built-in army data, with room left to try the builder."""

from rosters.armydata.library import example_set, game_data
from rosters.builder.draft import finish, open_build
from rosters.builder.opening import add_force
from rosters.builder.starting import started_source
from rosters.engine import edits
from rosters.engine.options import Menu, Option
from rosters.source.document import Details, Source

FACTION = "Lantern Guard"
DETAILS = Details("Example: Lantern Vigil", allegiance="Loyalist", points_limit=1500)
PRIMARY = ("Captain", "Line Squad", "Line Squad", "Carrier")
AUXILIARY = "Auxiliary - Tank Column", ("Battle Tank",)


def built_example() -> Source:
    digest = example_set().digest
    data = game_data(digest)
    faction = next(each for each in data.factions if each.name.startswith(FACTION))
    source = started_source(digest, faction.id, DETAILS)
    build = open_build(source, data)
    chart = build.forces[0]
    auxiliary = add_force(chart, _named(chart.option.menu, AUXILIARY[0]))
    units = [
        edits.add(force, _named(force.menu, name))
        for force, names in ((chart.forces[0], PRIMARY), (auxiliary, AUXILIARY[1]))
        for name in names
    ]
    return finish(source, build, units).source


def _named(menu: Menu, name: str) -> Option:
    return next(each for each in menu.choices if each.entry.name == name)
