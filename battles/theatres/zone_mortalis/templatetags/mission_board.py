from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.board.marks import Pin
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import marker_points, sections_of

register = template.Library()


@register.simple_tag
def mission_board(configuration: str, mission: str = "") -> SafeString:
    """A map's bare Sections, with any mission's fixed markers, for a reference page."""
    sections = sections_of(configuration)
    points = marker_points(mission) if mission else ()
    pins = [Pin(number, x, y) for number, (x, y) in enumerate(points, 1)]
    return format_html(
        '<figure class="mission-map">{}{}<figcaption class="hint">{}, a reconstruction from the '
        "supplement's words.{}</figcaption></figure>",
        mark_safe(board_svg(sections, markers=pins, for_print=True)),
        mark_safe(key_svg(sections, markers=pins, for_print=True)),
        pack().configurations[configuration].name,
        " The markers are rolled each Battle Turn." if mission and not pins else "",
    )
