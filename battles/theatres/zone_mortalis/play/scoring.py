"""The score of a Zone Mortalis game, and who has won it."""

from collections.abc import Iterator
from dataclasses import replace

from battles.play.scoring import by_hand, carried_in, floors, on_points, stopped, survivor
from battles.play.secondaries import missing, scored_in
from battles.score import Score, ScoreLine
from battles.theatres.zone_mortalis.play.game import Game, Marker, Worth
from rulesdata.zone_mortalis.pack import figure


def score(game: Game) -> Score:
    if not game.started:
        return Score()
    lines, adjustments = list(carried_in(game)), by_hand(game)
    for turn in game.played:
        for side in game.order:
            lines += marker_lines(game, turn, side)
        lines += (line for _, line in scored_in(game, turn))
        lines += (line for line in adjustments if line.turn == turn)
    lines += (line for _, line in scored_in(game, None))
    if letter := survivor(game):
        bonus = figure("sudden-death", "bonus")
        lines.append(ScoreLine(letter, None, bonus, "Sudden Death: the enemy has no models left"))
    points = Score((*lines, *floors(lines)))
    if question := missing(game):
        return replace(points, missing=question)
    return stopped(game, points) or on_points(game, points)


def marker_lines(game: Game, turn: int, side: str) -> Iterator[ScoreLine]:
    """What a side scores in its own Victory Sub-Phase."""
    for marker, attempt in sorted(game.controls(turn, side).items()):
        worth = game.worths[turn, side][marker - 1]
        if vp := pays(game, worth, side):
            reason = f"Controls marker {marker}"
            if worth.owner:
                whose = "its own" if worth.owner == side else "the enemy's"
                after = " after Interfacing" if attempt == "passed" else ""
                reason += f", {whose} terminal, worth {vp}{after}"
            yield ScoreLine(side, turn, vp, reason)


def pays(game: Game, worth: Worth | Marker, side: str) -> int:
    """What a marker gives the side that controls it."""
    is_barred = game.brief.switches.terminal_scoring == "owner" and worth.owner not in (None, side)
    return 0 if is_barred else worth.value
