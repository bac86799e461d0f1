"""The Phases panel: what is easily forgotten, and when."""

from collections.abc import Iterator
from typing import Any

from battles.play.game import LETTERS
from battles.play.reserves import in_reserve
from battles.theatres.zone_mortalis.play.hazards import sections_named
from battles.theatres.zone_mortalis.tracker import rolls
from battles.theatres.zone_mortalis.tracker.desk import Desk, active
from battles.tracker.cues import Reminder, count_by_phase
from rulesdata.phrases import counted, numbered
from rulesdata.zone_mortalis.pack import pack

PHASES = ("start", "movement", "shooting", "assault", "end")


def context(desk: Desk) -> dict[str, Any]:
    lines = [*_due(desk), *_of_the_board(desk), *_of_the_rules(desk)]
    return {"phases": count_by_phase(PHASES, lines), "first": active(desk), "lines": lines}


def _due(desk: Desk) -> Iterator[Reminder]:
    game, rules = desk.game, pack().rules
    due = {
        "crumbling-superstructure": rolls.crumbling(desk),
        "shifting-markers": rolls.influx(desk),
        "failing-power-conduits": rolls.conduits(desk),
    }
    for slug, each in due.items():
        if each and not each["roll"]:
            yield Reminder(("start",), game.first, rules[slug].name, "Roll now: see Score.")
    for letter in LETTERS:
        if waiting := in_reserve(game, letter, before_turn=desk.turn):
            text = f"Roll for {counted(len(waiting), 'unit')}: see Score."
            yield Reminder(("start",), letter, rules["reserves"].name, text, letter)


def _of_the_board(desk: Desk) -> Iterator[Reminder]:
    sections, rules = desk.game.sections(desk.turn), pack().rules
    if dark := [each.number for each in sections if each.dark]:
        title = f"Dark: {sections_named(dark)}"
        yield Reminder(("shooting", "assault"), LETTERS, title, rules["abyssal-darkness"].text)
    for x in sorted({each.confined for each in sections if each.confined}):
        where = sections_named([each.number for each in sections if each.confined == x])
        text = f"Bulky ({x}) and up cannot enter {where}."
        yield Reminder(("movement",), LETTERS, f"Confined Space ({x})", text)
    doors = desk.game.doors_after(desk.turn, active(desk))
    if closed := sorted(number for number, door in doors.items() if door.state == "closed"):
        title, text = f"Closed: {numbered('door', closed)}", "Impassable, and no Line of Sight."
        yield Reminder(("movement", "shooting"), LETTERS, title, text)


def _of_the_rules(desk: Desk) -> Iterator[Reminder]:
    rules, mission = pack(), desk.brief.mission
    in_use = {each.slug: each for phase in PHASES for each in rules.reminders_in(phase, mission)}
    for each in in_use.values():
        yield Reminder(each.phases, LETTERS, rules.rules[each.rule].name, each.text)
