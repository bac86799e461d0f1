"""What the theatres' example battles share. They go through the same services as real ones."""

from collections.abc import Sequence
from typing import Any

from battles.models import Battle, Seat
from battles.services import armies
from battles.services.acting import Actor
from battles.services.play import record
from battles.services.terms import Terms, TermsKeeper
from hivewar_site.accounts.models import Player
from rosters.models import Roster

WAIVER = "This is only an example."
"""It counts only if the player has edited an example roster out of bounds."""


def has_example(player: Player, key: str) -> bool:
    return Battle.objects.filter(host=player, example=key).exists()


def open_example(
    player: Player,
    key: str,
    keeper: TermsKeeper[Any],
    terms: Terms,
    mode: str,
    rosters: Sequence[Roster] = (),
    *,
    with_armies: bool = True,
) -> list[Actor]:
    """Both seats, each with one of `rosters`, or else of the player's example rosters."""
    host = keeper.create(host=player, terms=terms, mode=mode, opponent_name="Example opponent")
    Battle.objects.filter(pk=host.battle_id).update(example=key)
    seats = Seat.objects.filter(battle=host.battle_id)
    Player.objects.filter(seats__in=seats.filter(keeper=player)).update(is_example=True)
    actors = [Actor(host.battle_id, player, seat.pk) for seat in seats]
    if not with_armies:
        return actors
    examples = Roster.objects.filter(owner=player).exclude(example="").order_by("pk")
    for actor, roster in zip(actors, rosters or examples[: len(actors)], strict=False):
        armies.take_roster(actor=actor, roster=roster)
    return actors


def tap(actor: Actor, turn: int, written: str) -> None:
    """One happening, written as `kind:field=value,…`."""
    kind, _, pairs = written.partition(":")
    given = dict(pair.split("=") for pair in pairs.split(",") if pair)
    dice = {"dice": [given.pop("dice")]} if "dice" in given else {}
    record(actor=actor, kind=kind, fields={"turn": turn, **given, **dice})
