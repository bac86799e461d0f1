"""What the editors show of a roster's problems, and of what can be undone."""

from dataclasses import dataclass

from django import template
from django.db.models import QuerySet
from django.urls import reverse

from hivewar_site.prepared import Prepared
from rosters.builder.draft import Draft
from rosters.engine.tree import Node
from rosters.models import Roster, Step
from rosters.source.edits import version_of
from rosters.source.resolve import tidy
from rulesdata.army_checks import all_problems
from rulesdata.problems import Problem, Severity

register = template.Library()


@dataclass(frozen=True)
class Row:
    problem: Problem
    version: str
    note: str
    address: str = ""
    place: str = ""


@register.simple_tag
def problem_rows(roster: Roster, draft: Draft | None = None) -> dict[str, list[Row]]:
    """Without a draft, as when the army data is lost, they have no links."""
    army, rows = roster.army, []
    problems = all_problems(army, army.points_limit)
    nodes = {node.id: node for node in draft.state.nodes} if draft and army.problems else {}
    for problem in sorted(problems, key=lambda each: list(Severity).index(each.severity)):
        link = ("", "")
        if draft and (node := nodes.get(problem.subject)):
            link = _address(roster, node), tidy(node.top.custom_name or draft.state.name(node.top))
        elif not problem.code.startswith("data-"):
            link = reverse("rosters:details", args=[roster.public_id]), "the points limit"
        rows.append(Row(problem, version_of(problem), army.waiver_note(problem), *link))
    return {
        "open": [row for row in rows if not row.note],
        "waived": [row for row in rows if row.note],
    }


def _address(roster: Roster, node: Node) -> str:
    if node.kind == "force":
        return f"{roster.get_absolute_url()}#force-{node.id}"
    line = reverse("builder:line", args=[roster.public_id, node.top.id])
    return f"{line}?open={node.id}#line-{node.id}"


@register.simple_tag
def next_steps(roster: Roster) -> dict[str, str]:
    """The change that each direction would undo or redo. The newest comes last, and wins."""
    return dict(_steps(roster.pk))


@Prepared
def _steps(roster_id: int) -> QuerySet[Step, tuple[str, str]]:
    return Step.objects.filter(roster=roster_id).values_list("direction", "change")
