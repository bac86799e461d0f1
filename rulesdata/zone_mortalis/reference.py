"""Zone Mortalis's own kinds of record, as reference entries."""

from collections.abc import Iterable, Iterator

from rulesdata.phrases import listed
from rulesdata.reference.entries import Entry, Fact, Part, Reference, step_entry
from rulesdata.schema import Record
from rulesdata.text import link
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.schema import Configuration, Mission
from rulesdata.zone_mortalis.tables import faces


def reference() -> Reference:
    entries = [
        *map(_mission, pack().missions.values()),
        *(step_entry(pack(), step) for step in pack().steps.values()),
        *map(_configuration, pack().configurations.values()),
    ]
    return Reference(pack(), entries)


def _link(record: Record) -> str:
    return link(pack().slug, record.slug, record.name)


def _mission(mission: Mission) -> Entry:
    return Entry(
        mission,
        "missions",
        tuple(_mission_parts(mission)),
        mission.summary,
        group="Any mission, on any map",
        number=mission.number,
        facts=(
            Fact("D6", faces(mission)),
            Fact("Map", _link(pack().configurations[mission.configuration])),
            Fact("Markers", str(mission.markers)),
            Fact("Length", f"{mission.turns} Battle Turns"),
        ),
        see_also=("objective-markers", "tactical-strength"),
    )


def _mission_parts(mission: Mission) -> Iterator[Part]:
    rules = pack().rules
    yield Part("Scoring", points=mission.scoring)
    secondaries = ((rules[each.slug], each.vp) for each in mission.secondaries)
    points = tuple(f"{_link(rule)}, {vp} VP. {rule.text}" for rule, vp in secondaries)
    yield Part("Secondary objectives", points=points, tag="Meanings: community transcription")
    yield Part("Winning", f"{mission.victory} {_link(rules['sudden-death'])} can end it sooner.")
    layout = pack().configurations[mission.configuration]
    text = f"{_link(layout)}. {layout.text}"
    yield Part("Set-up", text, mission.setup, ordered=True, tag="Positions: a reconstruction")
    special = [rules[slug] for slug in mission.rules]
    for rule in special:
        if rule.source == "printed":
            yield Part(rule.name, rule.text)
    core = [rule for rule in special if rule.source != "printed"]
    yield Part("Also in force", " · ".join(map(_link, core + pack().rules_in("special-rules"))))


def _configuration(layout: Configuration) -> Entry:
    missions = (each for each in pack().missions.values() if each.configuration == layout.slug)
    places = (
        f"Top zone (the rules' Zone A): {_numbers(layout.top)}.",
        f"Bottom zone (Zone B): {_numbers(layout.bottom)}.",
        f"α: {_numbers(layout.alpha.sections)}.",
        f"β: {_numbers(layout.beta.sections)}.",
    )
    numbering = "Numbered row by row from the top left."
    return Entry(
        layout,
        "maps",
        (Part(text=layout.text), Part("Sections", numbering, places, tag="A reconstruction")),
        layout.summary,
        facts=(Fact("D6", faces(layout)), Fact("Usual for", listed(map(_link, missions)))),
        see_also=("select-map", "sections"),
    )


def _numbers(sections: Iterable[int]) -> str:
    return listed(map(str, sections))
