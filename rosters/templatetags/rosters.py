import re
from typing import Any

from django import template
from django.template.context import Context

from hivewar_site.accounts.players import current_player
from rosters import display
from rosters.files.limits import MAX_BYTES, MEGABYTE
from rosters.selectors import rosters_of
from rosters.sheet.tables import plain
from rulesdata import army_checks

register = template.Library()
register.filter(display.unit_card)
register.filter(display.detachment_card)
register.simple_tag(army_checks.army_rules)

RECENT = 4


@register.simple_tag(takes_context=True)
def recent_rosters(context: Context) -> list[Any]:
    player = current_player(context["request"])
    return list(rosters_of(player)[:RECENT]) if player else []


@register.simple_tag
def largest_file() -> dict[str, int]:
    return {"bytes": MAX_BYTES, "megabytes": MAX_BYTES // MEGABYTE}


@register.filter
def without_marks(text: str) -> str:
    return re.sub(r"\n\s*\n", "\n", plain(text))
