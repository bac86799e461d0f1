"""What befalls the ruins, and what assets and stratagems do, as the rest of the game needs it."""

from dataclasses import replace

from battles.play.game import Play
from battles.table.pieces import Piece
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.play import structures, uses
from battles.theatres.hive_war.play.game import Game, Ruin
from battles.theatres.hive_war.play.held import Held, all_held
from battles.theatres.hive_war.terrain import BUILDING, RUIN

HAPPENINGS: tuple[type[Play], ...] = (*structures.HAPPENINGS, *uses.HAPPENINGS)


def prepare(game: Game) -> None:
    """What the set-up has done to the ruins by the time that the first turn begins."""
    if not game.ruins and (count := game.last(structures.CountRuins)):
        game.ruins = {number: Ruin(number) for number in range(1, count.ruins + 1)}
    for said in game.every(structures.SizeRuin):
        if (ruin := game.ruins.get(said.ruin)) and not ruin.piece:
            game.ruins[said.ruin] = replace(ruin, size=said.size)
    for held in all_held(game):
        target = held.target
        is_public = held.names_ruins and (target.shown or not held.is_secret)
        if is_public and (ruins := tuple(n for n in sorted(target.ruins) if n in game.ruins)):
            uses.make_public(held, ruins)


def bunker_stands(game: Game, letter: str) -> bool:
    """Whether that side has revealed a Command Bunker whose ruin has not fallen so far."""
    return any(
        held.state().ruins and not held.state().is_gone
        for held in all_held(game)
        if (held.side, held.pick.slug) == (letter, "command-bunker")
    )


def cogitators_spent(game: Game, letter: str) -> int:
    """That side's successful requests so far, at either side's arrays."""
    return sum(side == letter for side, _ in game.granted)


def as_played(game: Game, turn: int) -> Brief:
    """The battle as that turn left it: secrets revealed, spent markers and obstacles gone."""
    ruins = game.history.get(turn) or (game.ruins if turn > game.turn else game.history[0])
    numbers = {ruin.piece: ruin.number for ruin in ruins.values()}
    pieces = tuple(
        _as_ruin(piece, numbers[piece.id]) if piece.id in numbers else piece
        for piece in game.brief.pieces
        if game.cleared.get(piece.id, turn + 1) > turn
    )
    held = all_held(game)
    a, b = (
        _side(side, [each for each in held if each.side == side.letter], ruins, turn)
        for side in game.brief.sides
    )
    return replace(game.brief, pieces=pieces, sides=(a, b))


def _as_ruin(piece: Piece, number: int) -> Piece:
    return replace(piece, kind=RUIN, number=number) if piece.kind == BUILDING else piece


def _side(side: SideBrief, held: list[Held], ruins: dict[int, Ruin], turn: int) -> SideBrief:
    targets, markers = {target.pick: target for target in side.targets}, side.markers
    fallen = {number for number, ruin in ruins.items() if ruin.collapsed_in is not None}
    for each in held:
        state, pick, target = each.state(turn), each.pick.id, each.target
        if state.ruins:
            target = replace(target, ruins=state.ruins, shown=each.is_secret)
        standing = tuple(number for number in target.ruins if number not in fallen)
        # An owner's map also drops what fell while it was still their secret.
        is_gone = state.is_gone or bool(target.ruins and not standing)
        if is_gone:
            targets.pop(pick, None)
        elif target.ruins:
            targets[pick] = replace(target, ruins=standing)
        markers = tuple(
            marker
            for marker in markers
            if marker.pick != pick or not (is_gone or marker.index in state.spent_markers)
        )
    return replace(side, targets=tuple(targets.values()), markers=markers)
