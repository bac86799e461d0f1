"""A damaged roster is refused clearly, or can be stored, checked, drawn, exported and read back."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from rosters.files import FileRefused, read_source
from rosters.files.export import as_saved, write_json, write_markdown, write_ros, write_text
from rosters.forms import UnitForm
from rosters.sheet import roster_part
from rosters.source.document import Details, Source
from rosters.source.resolve import resolve
from rosters.source.stored import ARMIES, SOURCES
from rulesdata.army_checks import all_problems
from tests.damaged import kit
from tests.rosters.round_trip import edited
from tests.rosters.samples import as_json, as_xml, roster, small_rosz
from tests.rosters.test_text import LAYOUTS

TABLE = "Unit,Role,Models,Points\nCaptain,High Command,1,110\nLine Squad,Troops,10,120\n"
TYPED = {
    "name": "Line Squad", "role": "Troops", "points": "120.5", "models": "10", "wounds": "2",
    "type_line": "Infantry (Heavy)", "bulky": "2", "line": "1", "keywords": "Blast, Bulky (3)",
    "detachment": "Reserve", "notes": "Two\nlines",
}  # fmt: skip


@cache
def own_export():
    """With typed units, copies and overrides, which travel in our own attribute."""
    return as_saved(edited(read_source(small_rosz()), Random(1), 12))


SAMPLES = {
    "ros": lambda: [as_xml(roster(limit=500)), write_ros(own_export())],
    "json": lambda: [as_json(roster(limit=500)), write_json(own_export())],
    "rosz": lambda: [small_rosz()],
    "text": lambda: [each.encode() for each in (*LAYOUTS.values(), TABLE)],
}


def assert_usable(source):
    army = resolve(source)
    assert SOURCES.unpack(SOURCES.pack(source)) == source
    assert ARMIES.unpack(ARMIES.pack(army)) == army
    assert all(problem.message for problem in all_problems(army, army.points_limit))
    for written in (roster_part(army, glossary=True), write_text(army), write_markdown(army)):
        assert b"\0" not in written.encode()
    saved = as_saved(source)
    for write in (write_ros, write_json):
        assert resolve(read_source(write(saved))).points == army.points


@pytest.mark.parametrize("kind", SAMPLES)
@kit.seeded(60)
def test_a_roster_file(kind, random):
    data = kit.any_file(random, random.choice(SAMPLES[kind]()))
    source = None
    with kit.or_refused(FileRefused):
        source = read_source(data, kit.text(random, "C:\\lists\\gate watch.rosz"))
    if source:
        assert_usable(source)


@kit.seeded(100)
def test_a_typed_unit(random):
    name = random.choice(list(TYPED))
    form = UnitForm(TYPED | {name: kit.value(random, TYPED[name])})
    if form.is_valid():
        assert_usable(replace(Source(Details("Typed")), typed=(("0" * 12, form.unit()),)))
    for sentence in form.errors.get(name, ()):
        kit.assert_clear(sentence)
