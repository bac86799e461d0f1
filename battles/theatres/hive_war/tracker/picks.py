"""The Picks panel: a card for each asset and stratagem in play."""

from typing import Any

from battles.theatres.hive_war.play.uses import Use
from battles.theatres.hive_war.tracker.cards import Card, cards_of, ruin_options
from battles.theatres.hive_war.tracker.desk import Desk
from battles.theatres.hive_war.tracker.falls import Fall, falls_of


def context(desk: Desk) -> dict[str, Any]:
    cards = cards_of(desk)
    falls = falls_of(desk, cards).values()
    own_first = sorted(desk.view.sides, key=lambda side: not side.is_own)
    return {
        "sides": [
            (
                side,
                [
                    (card, [fall for fall in falls if _brought_down(card, fall)])
                    for card in cards
                    if card.held.side == side.letter
                ],
            )
            for side in own_first
        ],
        "options": ruin_options(desk),
    }


def _brought_down(card: Card, fall: Fall) -> bool:
    cause, held = fall.cause, card.held
    return isinstance(cause, Use) and (cause.side, cause.pick) == (held.side, held.pick.id)
