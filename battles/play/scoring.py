"""The parts of a score that are the same in every theatre."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from battles.play.claims import Adjust
from battles.play.game import LETTERS, Game, Letter, enemy
from battles.play.turns import Concede, EndTurn, Start
from battles.score import Score, ScoreLine


def carried_in(game: Game) -> Iterator[ScoreLine]:
    if game.first_turn > 1 and (start := game.last(Start)):
        for letter, vp in zip(LETTERS, (start.vp_a, start.vp_b), strict=True):
            if vp:
                yield ScoreLine(letter, game.first_turn - 1, vp, "Carried in from paper")


def by_hand(game: Game) -> list[ScoreLine]:
    adjustments = (each for each in game.every(Adjust) if each.vp)
    return [ScoreLine(a.side, a.turn, a.vp, f"By hand: {a.reason}") for a in adjustments]


def survivor(game: Game) -> Letter | None:
    """The one side left on the table after Sudden Death."""
    end = EndTurn.of(game, game.turn) if game.ending == "sudden-death" else None
    return enemy(end.wiped_out) if end and end.wiped_out in LETTERS else None


def floors(lines: Iterable[ScoreLine]) -> Iterator[ScoreLine]:
    """Points taken off by hand may outlast a correction to those that they were taken from."""
    points = Score(tuple(lines))
    for letter, total in zip(LETTERS, points.totals, strict=True):
        if total < 0:
            last = [line for line in points.lines if line.vp < 0][-1]
            yield ScoreLine(letter, last.turn, -total, "A score stops at 0")


def higher(a: int, b: int) -> tuple[str, str]:
    return "draw" if a == b else "A" if a > b else "B", f"{max(a, b):,} to {min(a, b):,}"


def stopped(game: Game, points: Score) -> Score | None:
    """The result of a game that was conceded or abandoned."""
    if game.ending == "abandoned":
        verdict = f"The battle was abandoned in turn {game.turn}, with no winner."
        return replace(points, winner="abandoned", verdict=verdict)
    if game.ending == "conceded" and (word := game.last(Concede)):
        verdict = f"Side {word.side} conceded in turn {game.turn}."
        return replace(points, winner=enemy(word.side), verdict=verdict)
    return None


def won(game: Game, points: Score, winner: str, verdict: str) -> Score:
    """Before the end, the verdict says how the game stands and nobody has won."""
    if game.ending == "sudden-death":
        verdict = f"Sudden Death in turn {game.turn}. {verdict}"
    return replace(points, winner=winner if game.ending else "", verdict=verdict)


def on_points(game: Game, points: Score) -> Score:
    """Once the game is over, the higher total wins."""
    if not game.ending:
        return points
    winner, figures = higher(*points.totals)
    return won(game, points, winner, f"{figures} on Victory Points.")
