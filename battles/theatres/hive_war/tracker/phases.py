"""The Phases panel: what the mission, the ruins and the picks call for, and when."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from battles.play.game import LETTERS
from battles.play.reserves import in_reserve
from battles.theatres.hive_war.play import opening, scoring, turns
from battles.theatres.hive_war.play.uses import ruins_in_words
from battles.theatres.hive_war.tracker.cards import (
    Card,
    Offer,
    cards_of,
    ruin_options,
    turn_end_rolls,
)
from battles.theatres.hive_war.tracker.desk import Desk
from battles.theatres.hive_war.tracker.falls import falls_of
from battles.tracker.cues import Reminder, count_by_phase
from rulesdata.hive_war.actions import Cue
from rulesdata.hive_war.pack import figure, pack

PHASES = ("start", "movement", "shooting", "assault", "end")


@dataclass(frozen=True)
class Line(Reminder):
    offer: Offer | None = None


def context(desk: Desk) -> dict[str, Any]:
    cards = cards_of(desk)
    due, made = turn_end_rolls(cards)
    lines = [*_of_the_mission(desk), *_of_the_ruins(desk), *_reminders(cards), *_offers(cards)]
    unlisted = [Line(("end",), LETTERS) for _ in due]
    if any(in_reserve(desk.game, letter, before_turn=desk.turn) for letter in LETTERS):
        unlisted.append(Line(("movement",), LETTERS))
    return {
        "phases": count_by_phase(PHASES, lines + unlisted),
        "first": opening.first_player(desk.game) or "A",
        "lines": lines,
        "due": (due, made),
        "rolled": [
            (Line(rule.phases, _letters(rule, card.held.side)), done)
            for card in cards
            for done in card.rolls_made
            if set((rule := done.use.rule).phases) & set(PHASES)
        ],
        "falls": falls_of(desk, cards).values(),
        "options": ruin_options(desk),
    }


def _letters(cue: Cue, owner: str) -> list[str]:
    wanted = {"own": (True,), "enemy": (False,), "either": (True, False)}[cue.whose]
    return [letter for letter in LETTERS if (letter == owner) in wanted]


def _reminders(cards: list[Card]) -> Iterator[Line]:
    for card in cards:
        held, where = card.held, ruins_in_words(card.state.ruins)
        title = f"{card.name} ({where})" if where else card.name
        # Once revealed, a Fortified Position is listed with the ruins.
        is_listed = card.state.is_gone or (where and held.pick.slug == "fortified-position")
        for cue in () if is_listed else pack().reminders.values():
            if held.pick.slug in cue.picks:
                text = cue.text or held.choice.summary
                yield Line(cue.phases, _letters(cue, held.side), title, text, held.side)


def _offers(cards: list[Card]) -> Iterator[Line]:
    for card in cards:
        side = card.held.side
        for offer in card.offers:
            if phases := [phase for phase in offer.action.phases if phase in PHASES]:
                letters = _letters(offer.action, side)
                yield Line(phases, letters, card.name, offer.action.name, side, offer)


def _of_the_mission(desk: Desk) -> Iterator[Line]:
    game, turn, rules = desk.game, desk.turn, pack().rules
    first = opening.first_player(game)
    for letter in LETTERS:
        call = game.last(scoring.CounterOffensive, turn=turn, side=letter)
        if not (call and call.called) and not scoring.bars_counter_offensive(game, letter, turn):
            text = "May be called now, as the Battle Turn begins (a ruling): see Score."
            yield Line(("start",), first or LETTERS, rules["counter-offensive"].name, text, letter)
    if opening.is_night(game, turn):
        inches = figure("dusk-and-dawn", "sight")
        text = f'Sight passes through only {inches}" of a ruin. See your rulebook for the rest.'
        yield Line(("shooting", "assault"), LETTERS, "Night Fighting", text)
    if turns.counts_ruins(game.mission.slug):
        second = [letter for letter in LETTERS if letter != first]
        yield Line(
            ("end",), second, "Ruins", "After both Player Turns, mark who holds each: see Score."
        )


def _of_the_ruins(desk: Desk) -> Iterator[Line]:
    ruins = sorted(desk.game.history[desk.turn].values(), key=lambda ruin: ruin.number)
    if dangerous := [ruin.number for ruin in ruins if ruin.dangerous]:
        title, rule = f"Dangerous: {ruins_in_words(dangerous)}", pack().rules["dangerous-ruin"]
        yield Line(("movement", "assault"), LETTERS, title, rule.text)
    if fortified := [ruin.number for ruin in ruins if ruin.fortified]:
        text = pack().stratagems["fortified-position"].summary
        yield Line(
            ("shooting", "assault"), LETTERS, f"Fortified: {ruins_in_words(fortified)}", text
        )
    if fallen := [ruin.number for ruin in ruins if ruin.collapsed_in is not None]:
        title, rule = f"Rubble: {ruins_in_words(fallen)}", pack().rules["rubble-terrain"]
        yield Line(("movement", "shooting"), LETTERS, title, rule.text)
