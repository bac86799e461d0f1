"""The score of a game, and who has won it."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from battles.log import DoesNotApply
from battles.score import Score, ScoreLine
from battles.theatres.hive_war.play import ruin_awards, secondaries, unit_awards
from battles.theatres.hive_war.play.claims import Adjust
from battles.theatres.hive_war.play.game import LETTERS, Game, Letter, Play
from battles.theatres.hive_war.play.turns import Concede, EndTurn, Start, counts_ruins
from battles.theatres.hive_war.play.units import (
    ANNIHILATION,
    ASSASSINATION,
    GAUNTLET,
    ModelsDestroyed,
    starting_units,
)
from rulesdata.hive_war.phrases import counted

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
    own, enemy = before.total(letter), before.total(_enemy(letter))
    if enemy <= 0 or 2 * own > enemy:
        return (
            "A Counter Offensive needs at most half the VP of an enemy who has scored, "
            f"and side {letter} began turn {turn} on {own} to {enemy}."
        )
    return ""


def score(game: Game) -> Score:
    if not game.started:
        return Score()
    lines = list(_lines_before(game, game.turn + 1))
    if game.ending in PLAYED_OUT:
        lines += [*end_awards(game, game.turn), *secondaries.end_lines(game), *_survivor(game)]
    lines += list(_floors(lines))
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
    is_settled = not secondaries.asks_last_man(game) or secondaries.more_standing(game) is not None
    is_level = points.total("A") == points.total("B")
    is_over = game.ending in PLAYED_OUT and game.mission.slug == ANNIHILATION
    return is_over and is_settled and is_level


def _enemy(letter: str) -> Letter:
    return LETTERS[letter == "A"]


def _lines_before(game: Game, limit: int) -> Iterator[ScoreLine]:
    if game.first_turn > 1 and (start := game.last(Start)):
        for letter, vp in zip(LETTERS, (start.vp_a, start.vp_b), strict=True):
            if vp:
                yield ScoreLine(letter, game.first_turn - 1, vp, "Carried in from paper")
    adjustments = [each for each in game.every(Adjust) if each.vp]
    for turn in range(game.first_turn, limit):
        if turn in game.ended_turns:
            yield from turn_awards(game, turn)
        yield from unit_awards.turn_lines(game, turn)
        yield from secondaries.turn_lines(game, turn)
        for each in adjustments:
            if each.turn == turn:
                yield ScoreLine(each.side, turn, each.vp, f"By hand: {each.reason}")


def _survivor(game: Game) -> Iterator[ScoreLine]:
    end, bonus = game.last(EndTurn, turn=game.turn), game.brief.switches.sudden_death_bonus
    if bonus and end and end.wiped_out in LETTERS and game.mission.slug != GAUNTLET:
        yield ScoreLine(_enemy(end.wiped_out), None, bonus, "Sudden Death bonus, as agreed")


def _floors(lines: Iterable[ScoreLine]) -> Iterator[ScoreLine]:
    """Points taken off by hand may outlast a correction to those that they were taken from."""
    points = Score(tuple(lines))
    for letter, total in zip(LETTERS, points.totals, strict=True):
        if total < 0:
            last = [line for line in points.lines if line.vp < 0][-1]
            yield ScoreLine(letter, last.turn, -total, "A score stops at 0")


def _decided(game: Game, points: Score) -> Score:
    if game.ending == "abandoned":
        verdict = f"The battle was abandoned in turn {game.turn}, with no winner."
        return replace(points, winner="abandoned", verdict=verdict)
    if game.ending == "conceded" and (word := game.last(Concede)):
        verdict = f"Side {word.side} conceded in turn {game.turn}."
        return replace(points, winner=_enemy(word.side), verdict=verdict)
    if secondaries.asks_last_man(game) and secondaries.more_standing(game) is None:
        missing = (
            "For Last Man Standing: who has more units on the table, not counting Routed ones?"
        )
        return replace(points, missing=missing)
    if game.mission.slug == GAUNTLET:
        winner, verdict = _gauntlet(game)
    elif game.mission.slug == ASSASSINATION:
        winner, verdict = _assassination(game, points)
    elif not game.ending:
        return points
    elif asks_models(game, points):
        count = game.last(ModelsDestroyed, turn=game.turn)
        if count is None:
            missing = "Victory Points are level. How many enemy models did each side destroy?"
            return replace(points, missing=missing)
        winner, figures = _higher(count.by_a, count.by_b)
        verdict = f"Level on {points.total('A'):,} VP, and {figures} on models destroyed."
    else:
        winner, figures = _higher(*points.totals)
        verdict = f"{figures} on Victory Points."
    if game.ending == "sudden-death":
        verdict = f"Sudden Death in turn {game.turn}. {verdict}"
    return replace(points, winner=winner if game.ending else "", verdict=verdict)


def _higher(a: int, b: int) -> tuple[str, str]:
    return "draw" if a == b else "A" if a > b else "B", f"{max(a, b):,} to {min(a, b):,}"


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
    margin = points.total(winner) - points.total(_enemy(winner))
    by = f" The winner's margin is {margin:+} VP.".replace("-", "−") if game.ending else ""
    return winner, f"The Defender's Warlord {fate}.{by}"
