from django import template

from battles.access import Viewer
from battles.theatres.hive_war.markers import consent

register = template.Library()


@register.simple_tag
def move_requests(viewer: Viewer) -> list[consent.MoveRequest]:
    return list(consent.move_requests(viewer.battle).values()) if viewer.seats else []
