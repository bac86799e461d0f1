"""The table as each turn left it: a map where there is one, and otherwise a grid of the ruins."""

from collections.abc import Iterator, Mapping

from battles.play.game import LETTERS
from battles.reports.story import Board, Cell, Scene, Size
from battles.reports.telling import grouped, turn_scenes
from battles.sheets.grids import legible
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.city.drawing import legend_svg
from battles.theatres.hive_war.city.placement import has_vital_ground
from battles.theatres.hive_war.play.effects import as_played
from battles.theatres.hive_war.play.game import Game, Ruin
from rulesdata.phrases import counted


def held_by(game: Game, letter: str, turn: int) -> int:
    counts_fallen = game.brief.switches.collapsed_ruins_score
    return sum(
        ruin.holder == letter and (counts_fallen or ruin.collapsed_in is None)
        for ruin in game.history[turn].values()
    )


def scenes(game: Game, played: tuple[int, ...], box: Size) -> Iterator[Scene]:

    def drawn(turn: int) -> str:
        if not game.brief.pieces:
            return ""
        return legible(battlefield_svg(as_played(game, turn), ruins=game.history[turn], box=box))

    if game.brief.pieces:
        yield Scene("The table as set up", drawn(0))
    yield from turn_scenes(
        played, drawn, lambda was, now: _changes(game.history[was], game.history[now])
    )


def key(game: Game, width: float) -> str:
    """It explains every state that any turn shows."""
    states = dict(enumerate(r for ruins in game.history.values() for r in ruins.values()))
    vital = has_vital_ground(game.brief)
    return legible(legend_svg(game.brief.pieces, states, vital_ground=vital, width=width))


def board(game: Game, played: tuple[int, ...]) -> Board | None:
    if not (played and game.ruins):
        return None
    rows = tuple(
        (str(number), tuple(_cell(game.history[turn].get(number)) for turn in played))
        for number in sorted(game.ruins)
    )
    return Board("Ruin", tuple(f"Turn {turn}" for turn in played), rows)


def _cell(ruin: Ruin | None) -> Cell:
    if ruin is None:
        return Cell()
    letter = ruin.holder if ruin.holder in LETTERS else ""
    if ruin.collapsed_in is not None:
        return Cell("Fallen", letter)
    return Cell({"contested": "Contested", "empty": "–"}.get(ruin.holder, ""), letter)


def _changes(before: Mapping[int, Ruin], after: Mapping[int, Ruin]) -> Iterator[str]:
    changes = [
        (sentence, number)
        for number, ruin in sorted(after.items())
        for sentence in _change(before.get(number), ruin)
    ]
    return grouped("ruin", sorted(changes, key=lambda change: change[0].startswith("{")))


def _change(was: Ruin | None, ruin: Ruin) -> Iterator[str]:
    """Sentences with a gap for the ruin, that read as well for several."""
    if was is None:
        yield "The fighting made {}"
        was = Ruin(ruin.number)
    if ruin.collapsed_in is not None and was.collapsed_in is None:
        yield "{} collapsed"
        return
    if ruin.holder != was.holder:
        fates = {"contested": "{} became contested", "empty": "{} fell empty"}
        yield fates.get(ruin.holder, f"Side {ruin.holder} took {{}}")
    if ruin.damage > was.damage:
        yield f"{{}} lost {counted(ruin.damage - was.damage, 'Hull Point')}"
    if ruin.fortified != was.fortified:
        yield "{} became Fortified" if ruin.fortified else "{} ceased to be Fortified"
    if ruin.dangerous and not was.dangerous:
        yield "{} became Dangerous"
