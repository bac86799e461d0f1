"""The rules of the pack's actions: when each may be done, what it needs, and its odds."""

from fractions import Fraction
from functools import cache

from battles.theatres.hive_war.play.held import Held
from rulesdata.dice import chance
from rulesdata.hive_war.actions import Action
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset
from rulesdata.phrases import counted


@cache
def actions_of(slug: str) -> tuple[Action, ...]:
    return tuple(action for action in pack().actions.values() if slug in action.picks)


def hindrance(held: Held, action: Action, turn: int, marker: int = 0) -> str:
    """Why it cannot be done in that turn, from what is public; empty if it can."""
    state, name = held.state(turn), held.choice.name
    if action.needs == "collapse":
        if state.lost_with is None or state.gone_in != turn:
            return f"That is only for the turn in which the {name}’s ruin collapses."
    elif state.lost_with:
        return f"{name} was lost when ruin {state.lost_with} collapsed."
    elif state.is_gone and not (action.after and action.die):
        return f"{name} left play in turn {state.gone_in}."
    if action.from_turn and turn < (first := held.figure(action.from_turn)):
        return f"{name} cannot be used before turn {first}."
    if action.per_marker and not 1 <= marker <= held.marker_count:
        return f"Choose one of the {held.marker_count} markers."
    if action.after:
        cause = state.attempts.get((action.after, marker))
        # A roll that follows from another belongs to the same turn.
        if not (cause and cause.succeeded) or (action.die and cause.turn != turn):
            return f"That follows a successful “{pack().actions[action.after].name}”."
    last = state.attempts.get((action.slug, marker))
    if last and (action.limit == "battle" or (action.limit == "turn" and last.turn == turn)):
        return f"That is once a {action.limit}, and was done in turn {last.turn}."
    if action.needs == "fortified-ruin":
        ruins = held.game.history.get(turn, held.game.ruins)
        if not any(ruin.fortified for ruin in ruins.values()):
            return "No ruin is Fortified."
    return ""


def good_faces(held: Held, action: Action, turn: int) -> range:
    """The faces of one die on which it succeeds."""
    lowest = held.figure(action.at_least) if action.at_least else 1
    highest = held.figure(action.at_most) if action.at_most else action.die
    return range(turn + 1 if action.beats_turn else lowest, highest + 1)


def chance_of(held: Held, action: Action, turn: int, models: int = 1) -> Fraction:
    one = chance(action.die + 1 - len(good_faces(held, action, turn)), action.die)
    return 1 - (1 - one) ** models


def faces_in_words(faces: range, die: int) -> str:
    if len(faces) == 1:
        return str(faces[0])
    return f"{faces[0]}+" if faces[-1] == die else f"{faces[0]}–{faces[-1]}"


def outcome_in_words(held: Held, action: Action, succeeded: bool, die: int = 0) -> str:
    words = action.success if succeeded else action.failure
    if "<points>" in words:
        points = held.choice.cost if isinstance(held.choice, Asset) else held.figure("points")
        words = words.replace("<points>", counted(points, "hit"))
    return words.replace("<die>", counted(die, "hit"))
