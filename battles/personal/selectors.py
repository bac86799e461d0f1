"""Who has a part in which battles."""

from django.db.models import Q, QuerySet

from battles.models import Battle, Event, Result, Seat
from hivewar_site.accounts.models import Player


def _seated(players: QuerySet[Player]) -> Q:
    seats = Seat.objects.filter(Q(player__in=players) | Q(keeper__in=players))
    return Q(pk__in=seats.values("battle"))


def listed_for(players: QuerySet[Player]) -> Q:
    """Battles in which one of them has a seat, or had one and can still watch."""
    return _seated(players) | Q(pk__in=Battle.objects.filter(unseated__in=players).values("pk"))


def battles_naming(player: Player) -> QuerySet[Battle]:
    return Battle.objects.filter(
        listed_for(Player.objects.filter(pk=player.pk))
        | Q(host=player)
        | Q(pk__in=Event.objects.filter(actor=player).values("battle"))
        | Q(pk__in=Result.objects.filter(referee=player).values("battle"))
    ).order_by("pk")
