"""The community's data: every unit of every faction, and three real lists priced afresh."""

import os
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from django.template.loader import render_to_string

from rosters.builder import opening
from rosters.builder.draft import finish
from rosters.builder.sentences import sentence
from rosters.builder.unit.controls import controls_of
from rosters.builder.unit.pane import pane_of
from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.engine.defaults import settle
from rosters.engine.evaluation import Evaluation
from rosters.engine.reading import read
from rosters.engine.tree import Build
from rosters.engine.writing import write
from rosters.files import read_source
from rosters.files.army_data import read_folder
from rosters.source.document import Details, Source
from rosters.source.resolve import resolve
from tests.builder.menders import menders

CORPUS = os.environ.get("HIVEWAR_CORPUS")
FOLDER = Path(CORPUS or "")
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")

# What the sentence must name, where no option of the unit's own can mend its problem.
NEEDED = {"hh3-2025-11": "Rogal Dorn", "titanicus": "Maniple|Lance", "wh40k-11e": "depends on"}
PARTS = {"hh3-2025-11": 6, "titanicus": 1, "wh40k-11e": 1}


@cache
def game(name):
    return GameData(read_folder(FOLDER / "army-data" / name))


@pytest.fixture(scope="module", autouse=True)
def _forget_the_sets():
    yield
    game.cache_clear()


def openings(faction):
    """Each chart, once for each answer to its first question, such as the allegiance."""
    for chart in opening.charts(faction):
        choices = opening.opening_choices(faction, chart)
        for path, _ in choices[0].options if choices else [("", "")]:
            build = Build(faction.data)
            build.limits[faction.data.points_type] = 3000
            force = opening.add_force(build, chart, faction)
            opening.choose(build, force, {path})
            yield build, force


def detachments(build, chart):
    """The chart, and each detachment that it offers, there for as long as it is looked at."""
    yield from (chart, *chart.forces)
    state = Evaluation(build)
    for option in [
        e for e in chart.option.menu.options if not state.hidden(state.consider(chart, e))
    ]:
        force = edits.add(chart, option)
        yield force
        edits.remove(force)


def each_alone(faction):
    """Each entry on offer, added to an otherwise empty army."""
    seen = set()
    for build, chart in openings(faction):
        for force in detachments(build, chart):
            state = Evaluation(build)
            unseen = (option for option in force.menu.choices if option not in seen)
            for option in [e for e in unseen if state.offered(state.consider(force, e))]:
                seen.add(option)
                line = edits.add(force, option)
                yield finish(Source(Details("Trial", points_limit=3000)), build, [line]), line
                edits.remove(line)


@pytest.mark.parametrize(
    ("name", "part"), [(name, part) for name, parts in PARTS.items() for part in range(parts)]
)
def test_every_unit_can_be_added_and_shown_and_its_problems_mended(name, part):
    tally = Counter()
    for faction in game(name).factions[part :: PARTS[name]]:
        for draft, line in each_alone(faction):
            pane = pane_of(draft, resolve(draft.source), line)
            render_to_string("rosters/card.html", {"card": pane.card})
            assert pane.name
            controls = controls_of(draft.state, line, draft.findings)
            own = [each for each in draft.findings if each.is_breach and each.place.top is line]
            assert all(sentence(draft.state, each) for each in own)
            beyond = [each for each in own if each.kind != "min" or not menders(controls, each)]
            assert all(re.search(NEEDED[name], sentence(draft.state, each)) for each in beyond)
            tally.update(entries=1, asking=bool(own) and not beyond, beyond=bool(beyond))
    print(name, dict(tally))
    assert tally["entries"]


def stat_lines(saved):
    lines = (
        each for force in saved.all_forces() for top in force.selections for each in top.walk()
    )
    return {
        line.id: (
            line.name,
            line.number,
            saved.points_in(line.costs) or 0,
            {(category.name, category.primary) for category in line.categories},
            {(each.name, *(cell.text for cell in each.characteristics)) for each in line.profiles},
        )
        for line in lines
    }


@pytest.mark.parametrize("name", ["small-game", "all-comers", "daemons"])
def test_a_real_list_raises_no_problem_and_has_the_stats_that_new_recruit_gave_it(name):
    saved = read_source((FOLDER / f"rosters/hh3/{name}.rosz").read_bytes()).file
    settled = settle(read(game("hh3-2025-11"), saved), repair=False)
    assert settled.findings == []
    assert stat_lines(write(settled.state)) == stat_lines(saved)
