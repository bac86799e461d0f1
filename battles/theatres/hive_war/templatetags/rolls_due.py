from django import template

from battles.theatres.hive_war.tracker import cards
from battles.theatres.hive_war.tracker.desk import Desk

register = template.Library()


@register.simple_tag
def rolls_due(desk: Desk) -> tuple[list[cards.Offer], list[cards.Done]]:
    return cards.turn_end_rolls(cards.cards_of(desk))
