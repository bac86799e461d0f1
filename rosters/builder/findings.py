"""The engine's findings as the problems that are stored with a roster.

The points limit and the Lord of War share are left to `check_limits`, which also counts typed
units and the player's own prices, and which a battle runs again at its own limit.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rosters.builder.sentences import sentence
from rosters.engine.checks import Finding, measures
from rosters.engine.defaults import Settled
from rosters.engine.evaluation import Evaluation
from rosters.engine.tree import Node
from rosters.source.document import Source
from rosters.source.facts import plain_role
from rulesdata.army_checks import army_rules
from rulesdata.problems import Problem, Severity


def data_problems(source: Source, settled: Settled) -> tuple[Problem, ...]:
    state, problems, shares = settled.state, [], set()
    for finding in _at_own_prices(source, settled):
        if _is_points_limit(state, finding):
            continue
        if finding.measure and (percent := _percent_of_limit(state, finding)):
            # Data may guard one share in several places, each of which is over by as much.
            share = (percent, finding.measure.count - finding.measure.bound)
            if share in shares or _is_judged_apart(source, state, percent):
                continue
            shares.add(share)
        message, place = sentence(state, finding), finding.place
        subject = "" if place is state.build else place.id
        problems.append(Problem(f"data-{finding.kind}", _severity(finding), message, subject))
    return tuple(dict.fromkeys(problems))


def _severity(finding: Finding) -> Severity:
    if finding.is_breach:
        return Severity.BREACH
    return Severity.ADVICE if finding.kind == "info" else Severity.WARNING


def _at_own_prices(source: Source, settled: Settled) -> Iterator[Finding]:
    """A force's cap on points is judged by what its units cost the player."""
    state, points = settled.state, settled.state.data.points_type
    prices = {key: each.values.points for key, each in source.overrides.items()
              if "points" in each.changed}  # fmt: skip
    extra: dict[Node, Decimal] = {}
    for node in state.nodes if prices else ():
        if (price := prices.get(node.unit_id or node.id)) is not None:
            change = price - state.totals(node).get(points, 0)
            for force in (each for each in node.above() if each.kind == "force"):
                extra[force] = extra.get(force, 0) + change
    for each in settled.findings:
        is_cap = each.kind == "max" and each.measure and each.measure.constraint.field == points
        if not (is_cap and each.subject in extra):
            yield each
    for force, change in extra.items():
        for found in measures(state, force):
            if (found.constraint.field, found.constraint.type) == (points, "max"):
                repriced = replace(found, count=found.count + change)
                if repriced.broken:
                    yield Finding("max", force, repriced)


def _is_points_limit(state: Evaluation, finding: Finding) -> bool:
    points, found = state.data.points_type, finding.measure
    if finding.kind == "cost-limit":
        return finding.text == points
    if finding.kind != "max" or found is None or found.constraint.field != points:
        return False
    return found.bound == state.queries.limit(points) >= 0


def _percent_of_limit(state: Evaluation, finding: Finding) -> Decimal | None:
    """Of a cap on a cost that is written as so much for each so many points of the limit."""
    assert finding.measure
    constraint, limit = finding.measure.constraint, f"limit::{state.data.points_type}"
    if finding.kind != "max" or constraint.field not in state.data.cost_types:
        return None
    if constraint.percent:
        return Decimal(constraint.value)
    for modifier in finding.subject.entry.modifiers.get(constraint.id, ()):
        for repeat in modifier.guard.repeats if modifier.guard else ():
            if repeat.field == limit and repeat.value and modifier.amount:
                return Decimal(100 * modifier.amount * repeat.repeats) / repeat.value
    return None


def _is_judged_apart(source: Source, state: Evaluation, percent: Decimal) -> bool:
    """Whether the units that the rule pack's share counts account for the breach."""
    rules, limit, data = army_rules(), source.details.points_limit, state.data
    covered = data.id in (rules.game_id, *rules.also_covers)
    if not limit or not covered or percent != rules.share.percent:
        return False
    spent = Decimal(0)
    for node in state.nodes:
        role = plain_role(data.name_of(node.primary)) if node.top is node else ""
        if role and rules.role_named(role) in rules.share.roles:
            listed = state.totals(node).get(data.points_type, Decimal(0))
            own = source.overrides.get(node.unit_id or node.id)
            spent += max(listed, own.values.points) if own and "points" in own.changed else listed
    return spent > limit * percent / 100
