"""A collapse as the tracker walks through it: the five steps, and what ended with the ruin."""

from dataclasses import dataclass

from battles.play.game import Play
from battles.theatres.hive_war.play import structures
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.tracker.cards import Card
from battles.theatres.hive_war.tracker.desk import Desk
from rulesdata.dice import chance, odds
from rulesdata.hive_war.pack import pack

ROLLS_SHOWN = 8


@dataclass(frozen=True)
class Fall:
    ruin: Ruin
    cause: Play
    steps: tuple[str, ...]
    odds: str
    rolls: list[structures.CollapseRoll]
    next_roll: int
    most_models: int
    lost: list[Card]
    hidden: list[Card]
    """Every pick whose ruin is still a secret: for all that others know, it was this one."""
    lost_in_secret: list[Card] | None
    """The viewer's own; None if they have no secret ruin on record."""


def falls_of(desk: Desk, cards: list[Card]) -> dict[int, Fall]:
    """By ruin, those that collapsed in the turn on show."""
    fallen = [r for r in desk.game.history[desk.turn].values() if r.collapsed_in == desk.turn]
    if not fallen:
        return {}
    every_roll = list(desk.game.every(structures.CollapseRoll))
    hidden = [card for card in cards if card.held.is_secret and card.awaits_ruin]
    recorded = [card for card in hidden if card.is_recorded]
    falls = {}
    for ruin in fallen:
        rolls = [roll for roll in every_roll if roll.ruin == ruin.number]
        in_secret = [card for card in recorded if card.fell_in_secret == ruin.number]
        falls[ruin.number] = Fall(
            ruin,
            desk.game.felled_by[ruin.number],
            pack().rules["collapse"].points,
            odds(chance(structures.collapse_wounds_on())),
            rolls[-ROLLS_SHOWN:],
            next_roll=max((roll.number for roll in rolls), default=0) + 1,
            most_models=structures.MOST_MODELS,
            lost=[card for card in cards if card.state.lost_with == ruin.number],
            hidden=hidden,
            lost_in_secret=in_secret if recorded else None,
        )
    return falls
