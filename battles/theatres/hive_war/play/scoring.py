"""The score of a game, and who has won it."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from battles.log import DoesNotApply
from battles.play.game import Letter, Play, enemy
from battles.play.scoring import (
    by_hand,
    carried_in,
    floors,
    higher,
    on_points,
    stopped,
    survivor,
    won,
)
from battles.play.secondaries import missing
from battles.score import Score, ScoreLine
from battles.theatres.hive_war.play import ruin_awards, secondaries, unit_awards
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.turns import counts_ruins
from battles.theatres.hive_war.play.units import (
    ANNIHILATION,
    ASSASSINATION,
    GAUNTLET,
    ModelsDestroyed,
    starting_units,
)
from rulesdata.phrases import counted

PLAYED_OUT = ("time", "sudden-death")
"""The endings that bring the end-of-battle awards."""


class CounterOffensive(Play):
    KIND, ONCE = "counter-offensive", True
    side: Letter
    called: bool = True

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side

    def apply(self, game: Game) -> None:
        if self.called and (reason := bars_counter_offensive(game, self.side, self.turn)):
            raise DoesNotApply(reason)

    def describe(self, game: Game) -> str:
        verb = "called" if self.called else "took back"
        return f"{verb} a Counter Offensive for side {self.side}"


HAPPENINGS = (CounterOffensive,)


def bars_counter_offensive(game: Game, letter: str, turn: int) -> str:
    """Why that side may not call one in that turn; empty if it may."""
    mission = game.mission
    if not counts_ruins(mission.slug) or all(award.when != "turn" for award in mission.awards):
        return f"A Counter Offensive has nothing to double in {mission.name} (a ruling)."
    if turn != mission.turns:
        return f"A Counter Offensive is called in turn {mission.turns} (a ruling)."
    before = Score(tuple(_lines_before(game, turn)))
    own, other = before.total(letter), before.total(enemy(letter))
    if other <= 0 or 2 * own > other:
        return (
            "A Counter Offensive needs at most half the VP of an enemy who has scored, "
            f"and side {letter} began turn {turn} on {own} to {other}."
        )
    return ""


def score(game: Game) -> Score:
    if not game.started:
        return Score()
    lines = list(_lines_before(game, game.turn + 1))
    if game.ending in PLAYED_OUT:
        lines += [*end_awards(game, game.turn), *secondaries.lines(game, None), *_survivor(game)]
    lines += list(floors(lines))
    fallen = (r.piece for r in game.ruins.values() if r.piece and r.collapsed_in is not None)
    return _decided(game, Score(tuple(lines), fallen=tuple(fallen)))


def turn_awards(game: Game, turn: int) -> Iterator[ScoreLine]:
    """What the ruins pay as that turn ends, or would if it ended now."""
    for line in ruin_awards.lines(game, turn):
        yield line
        call = game.last(CounterOffensive, turn=turn, side=line.side)
        if call and call.called:
            yield replace(line, reason="Counter Offensive doubles it")


def end_awards(game: Game, turn: int) -> Iterator[ScoreLine]:
    """What the mission pays if the battle ends as that turn left it."""
    yield from ruin_awards.lines(game, turn, at_end=True)
    yield from unit_awards.end_lines(game, turn)


def asks_models(game: Game, points: Score) -> bool:
    is_settled = not missing(game)
    is_level = points.total("A") == points.total("B")
    is_over = game.ending in PLAYED_OUT and game.mission.slug == ANNIHILATION
    return is_over and is_settled and is_level


def _lines_before(game: Game, limit: int) -> Iterator[ScoreLine]:
    yield from carried_in(game)
    adjustments = by_hand(game)
    for turn in range(game.first_turn, limit):
        if turn in game.ended_turns:
            yield from turn_awards(game, turn)
        yield from unit_awards.turn_lines(game, turn)
        yield from secondaries.lines(game, turn)
        yield from (line for line in adjustments if line.turn == turn)


def _survivor(game: Game) -> Iterator[ScoreLine]:
    letter, bonus = survivor(game), game.brief.switches.sudden_death_bonus
    if bonus and letter and game.mission.slug != GAUNTLET:
        yield ScoreLine(letter, None, bonus, "Sudden Death bonus, as agreed")


def _decided(game: Game, points: Score) -> Score:
    if result := stopped(game, points):
        return result
    if question := missing(game):
        return replace(points, missing=question)
    if game.mission.slug == GAUNTLET:
        winner, verdict = _gauntlet(game)
    elif game.mission.slug == ASSASSINATION:
        winner, verdict = _assassination(game, points)
    elif asks_models(game, points):
        count = game.last(ModelsDestroyed, turn=game.turn)
        if count is None:
            question = "Victory Points are level. How many enemy models did each side destroy?"
            return replace(points, missing=question)
        winner, figures = higher(count.by_a, count.by_b)
        verdict = f"Level on {points.total('A'):,} VP, and {figures} on models destroyed."
    else:
        return on_points(game, points)
    return won(game, points, winner, verdict)


def _by_role(game: Game, *, attacker_wins: bool) -> Letter:
    return game.side_in_role("attacker" if attacker_wins else "defender") or "A"


def _gauntlet(game: Game) -> tuple[str, str]:
    out, needed = unit_awards.units_out(game, game.turn), unit_awards.units_needed(game)
    verb, need = ("got", "needed") if game.ending else ("has", "needs")
    army = counted(starting_units(game), "unit")
    verdict = f"The Attacker {verb} {out} of {army} out, and {need} {needed}."
    return _by_role(game, attacker_wins=out >= needed), verdict


def _assassination(game: Game, points: Score) -> tuple[str, str]:
    fell = unit_awards.warlord_fell_in(game, game.turn)
    winner = _by_role(game, attacker_wins=fell is not None)
    fate = f"fell in turn {fell}" if fell else "survived" if game.ending else "lives"
    margin = points.total(winner) - points.total(enemy(winner))
    by = f" The winner's margin is {margin:+} VP.".replace("-", "−") if game.ending else ""
    return winner, f"The Defender's Warlord {fate}.{by}"
