from typing import Any

from django import template
from django.template.context import Context

from battles.terrain.services import earlier_maps, is_edited, tabletop_of
from battles.theatres.hive_war.models import Setup

register = template.Library()


@register.simple_tag(takes_context=True)
def city_tools(context: Context) -> dict[str, Any] | None:
    """What city_tools.html shows, from a battle page's `viewer` and `view`; None to spectators."""
    viewer, view, request = context["viewer"], context["view"], context["request"]
    if not viewer.seats:
        return None
    battle, player = viewer.battle, viewer.player
    tools = {
        "can_lay": not view.in_play and not view.is_closed,
        "seed": Setup.objects.get(battle=battle).seed if view.pieces else "",
        "typed": request.POST,
    }
    if tools["can_lay"]:
        has_terrain = player.terrain.exists()
        tools |= {
            "is_edited": view.pieces and is_edited(battle, tabletop_of(battle)),
            "has_terrain": has_terrain,
            "only_owned": has_terrain and request.session.get("only_owned"),
            "layouts": player.layouts.filter(theatre=battle.theatre),
            "earlier": earlier_maps(battle),
        }
    return tools
