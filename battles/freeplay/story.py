"""What the report tells of a battle with no mission."""

from collections.abc import Iterator

from battles.freeplay.brief import FreeBrief, SideBrief
from battles.freeplay.play import FreeGame
from battles.play.game import LETTERS
from battles.reports.story import Board, Cell, Force, Scene, Story
from battles.reports.telling import usual_facts


def story_of(game: FreeGame, svg: str = "", key: str = "") -> Story:
    a, b = game.brief.sides
    return Story(
        facts=tuple(_facts(game.brief, game.turn if game.ending else game.last_turn)),
        forces=(_force(a), _force(b)),
        turns=game.played,
        scenes=(Scene("The battlefield", svg),) if svg else (),
        key=key,
        board=_board(game),
    )


def _facts(brief: FreeBrief, turns: int) -> Iterator[tuple[str, str]]:
    yield "Turns", str(turns)
    yield from usual_facts(brief.points_limit, brief.date, brief.table)


def _force(side: SideBrief) -> Force:
    return Force(picks=(("Waiver", side.waiver),) if side.waiver else ())


def _board(game: FreeGame) -> Board | None:
    def cell(turn: int, name: str) -> Cell:
        scored = {letter: vp for letter in LETTERS if (vp := game.vp(turn, letter, name))}
        if len(scored) == 1:
            [(letter, vp)] = scored.items()
            return Cell(str(vp), letter)
        return Cell(", ".join(f"{letter} {vp}" for letter, vp in scored.items()))

    rows = tuple(
        (each.name, tuple(cell(turn, each.name) for turn in game.played))
        for each in game.objectives()
    )
    columns = tuple(f"Turn {turn}" for turn in game.played)
    return Board("Victory Points by objective", columns, rows) if rows and columns else None
