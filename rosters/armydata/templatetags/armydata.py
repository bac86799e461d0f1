from django import template

from rosters.armydata.games import HERESY, Game
from rosters.armydata.models import DataSet

register = template.Library()


@register.simple_tag
def game_to_offer() -> Game | None:
    """The Heresy, until the site has a set of it."""
    return None if DataSet.objects.filter(game_id=HERESY.game_id).exists() else HERESY
