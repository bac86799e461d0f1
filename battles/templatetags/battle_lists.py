from django import template
from django.http import HttpRequest

from battles.selectors import BattleRow, battles_of, rows_of
from battles.services.results import confirm_overdue
from battles.theatres.base import Theatre, theatres
from hivewar_site.accounts.players import current_player

register = template.Library()


@register.simple_tag
def recent_battles(request: HttpRequest, count: int) -> list[BattleRow]:
    confirm_overdue()
    player = current_player(request)
    return rows_of(list(battles_of(player)[:count]), player) if player else []


@register.simple_tag
def all_theatres() -> list[Theatre]:
    return list(theatres().values())
