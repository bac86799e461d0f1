from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment_map import deployment_svg, map_caption

register = template.Library()


@register.simple_tag
def mission_map(mission: str) -> SafeString:
    """A mission's deployment zones on the standard table, for its reference page."""
    brief = Brief(mission=mission)
    return format_html(
        '<figure class="mission-map">{}<figcaption class="hint">{}</figcaption></figure>',
        mark_safe(deployment_svg(brief)),
        map_caption(brief),
    )
