from django import template

from battles.theatres.hive_war.tracker import cards
from battles.theatres.hive_war.tracker.desk import Desk

register = template.Library()


@register.simple_tag
def rolls_due(desk: Desk) -> list[cards.Offer]:
    return cards.rolls_due(cards.cards_of(desk))
