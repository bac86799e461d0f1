from typing import Any

from django import template

from rosters.builder.binding.updates import sets_for
from rosters.models import Revision, Roster

register = template.Library()


@register.simple_tag
def data_standing(roster: Roster) -> dict[str, Any]:
    """Which set the roster is on, and what it could be offered. One query."""
    revision = roster.current
    source, sets = revision.source, sets_for(revision.source)
    present = next((each for each in sets if each.digest == source.data_set), None)
    is_open = not roster.archived
    is_fresh = is_open and revision.kind == Revision.Kind.UPDATED
    return {
        "present": present,
        "offer": sets[0] if is_open and sets and sets[0] is not present else None,
        "way_back": revision.number - 1 if is_fresh else None,
        "needs_limit": is_open and revision.file_name and not source.details.points_limit,
    }
