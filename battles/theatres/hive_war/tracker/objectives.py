"""The Score panel's secondaries, and the boosts that are on offer just now."""

from collections.abc import Iterator
from typing import Any

from battles.play.game import LETTERS
from battles.play.secondaries import is_open
from battles.theatres.hive_war.play import effects, scoring, secondaries
from battles.theatres.hive_war.play.held import all_held
from battles.theatres.hive_war.play.secondaries import name_of, values_of
from battles.theatres.hive_war.tracker.desk import Desk
from battles.tracker.parts import claim_by, secondary_rows
from rulesdata.hive_war.pack import pack


def context(desk: Desk) -> dict[str, Any]:
    game, turn = desk.game, desk.turn
    return {
        "secondaries": secondary_rows(game, turn),
        "counter_offensives": [
            (
                desk.view.side(letter),
                game.last(scoring.CounterOffensive, turn=turn, side=letter, called=True),
            )
            for letter in LETTERS
            if not scoring.bars_counter_offensive(game, letter, turn)
        ],
        "bunkers": [bunker for letter in LETTERS if (bunker := _bunker(desk, letter))],
        "cogitators": [each for letter in LETTERS for each in _cogitators(desk, letter)],
    }


def _bunker(desk: Desk, letter: str) -> dict[str, Any] | None:
    game, turn = desk.game, desk.turn
    if not secondaries.has_bunker(game, letter):
        return None
    chosen = secondaries.bunker_choice(game, letter, turn)
    worth_raising = [
        (slug, name_of(slug))
        for slug in values_of(game)
        if is_open(slug, turn) and not claim_by(game, letter, slug, turn - 1)
    ]
    # Whether it stood in an earlier turn is for the replay to say, when the tap arrives.
    is_usable = chosen or not desk.is_current or effects.bunker_stands(game, letter)
    is_hidden = any(
        (held.side, held.pick.slug) == (letter, secondaries.BUNKER)
        and not (held.state().ruins or held.state().is_gone)
        for held in all_held(game)
    )
    if not worth_raising or not (is_usable or is_hidden):
        return None
    return {
        "is_usable": is_usable,
        "side": desk.view.side(letter),
        "chosen": chosen,
        "objectives": worth_raising,
        "rise": pack().stratagems[secondaries.BUNKER].figures["rise"],
    }


def _cogitators(desk: Desk, letter: str) -> Iterator[dict[str, Any]]:
    """Each successful request, until the turn in which its secondary was named is over."""
    game = desk.game
    named = {each.request: each for each in secondaries.cogitations(game, letter)}
    for request in range(1, effects.cogitators_spent(game, letter) + 1):
        boost = named.get(request)
        taken = {each.objective for each in named.values() if each is not boost}
        left = [(slug, name_of(slug)) for slug in values_of(game) if slug not in taken]
        if left and (boost is None or boost.turn == desk.turn):
            yield {
                "side": desk.view.side(letter),
                "request": request,
                "chosen": boost and boost.objective,
                "objectives": left,
                "rise": pack().assets[secondaries.COGITATOR].figures["rise"],
            }
