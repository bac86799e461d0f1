"""All that is wrong with a data-backed roster."""

from rosters.builder.draft import Draft
from rosters.builder.findings import data_problems
from rosters.source.resolve import resolve
from rulesdata.army_checks import check_limits
from rulesdata.problems import Problem


def problems_of(draft: Draft) -> list[Problem]:
    """Waived ones too. A problem's subject is the id of the line where it can be mended."""
    army = resolve(draft.source)
    return [*check_limits(army, army.points_limit), *data_problems(draft.source, draft.settled)]
