"""The board as each Battle Turn left it, and who controlled what."""

from collections.abc import Iterator, Mapping
from functools import partial

from battles.reports.story import Board, Cell, Scene, Size
from battles.reports.telling import grouped, turn_scenes
from battles.sheets.grids import legible
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.play.game import Door, Game, Marker
from battles.theatres.zone_mortalis.play.hazards import sections_named
from battles.theatres.zone_mortalis.play.opening import due_first
from battles.theatres.zone_mortalis.play.picture import picture_of
from battles.theatres.zone_mortalis.play.scoring import pays
from rulesdata.phrases import counted, listed, numbered

DOOR_CHANGES = {"open": "{} opened", "closed": "{} closed", "destroyed": "Attacks destroyed {}"}


def scenes(game: Game, box: Size) -> Iterator[Scene]:
    if not game.brief.sections:
        return

    def drawn(turn: int) -> str:
        # The board is square, so it is as tall as the box is wide.
        square = box[0], box[0]
        picture, top = picture_of(game, turn), game.brief.top_side
        return legible(board_svg(*picture, top_side=top, box=square))

    yield Scene("The board as set up", drawn(0), tuple(_opening(game)))
    yield from turn_scenes(game.played, drawn, partial(_changes, game))


def key(game: Game, width: float) -> str:
    """It explains every state that any turn shows."""
    if not game.brief.sections:
        return ""
    pictures = [picture_of(game, turn) for turn in (0, *game.played)]
    sections = list(dict.fromkeys(each for picture in pictures for each in picture.sections))
    pins = [each for picture in pictures for each in picture.markers]
    doors = dict(enumerate(each for picture in pictures for each in picture.doors.values()))
    return legible(key_svg(sections, game.brief.pieces, pins, doors, width=width))


def control(game: Game) -> Board | None:
    """A row for each Victory Sub-Phase so far."""
    if not any(game.controlled.values()):
        return None
    rows = tuple(
        (f"{turn} · {side}", tuple(_cell(game, each, side) for each in game.markers(turn, side)))
        for turn in game.played
        for side in game.order
        if turn < game.turn or side in (game.first, game.active) or game.controls(turn, side)
    )
    columns = tuple(f"Marker {each.number}" for each in game.markers(0))
    return Board("Turn", columns, rows)


def _cell(game: Game, marker: Marker, side: str) -> Cell:
    return Cell(f"+{pays(game, marker, side)}", side) if marker.holders else Cell("–")


def _opening(game: Game) -> Iterator[str]:
    if due_first(game):
        yield f"Side {game.first} had the first Player Turn."
    changes = []
    for was, now in zip(game.brief.sections, game.sections(0), strict=True):
        if now.confined != was.confined:
            changes.append((f"{{}} crumbled to Confined Space ({now.confined})", now.number))
        if now.dark != was.dark:
            changes.append(("{} went dark", now.number))
    yield from grouped("Section", sorted(changes))


def _changes(game: Game, before: int, turn: int) -> Iterator[str]:
    if unlit := game.unlit.get(turn):
        yield f"The power failed in {sections_named(unlit)}."
    if game.mission.rolled_markers and turn not in game.signals:
        yield "No roll for the markers was recorded."
    doors = game.doors_after(before)
    for side in game.order:
        after = game.doors_after(turn, side)
        yield from grouped("door", _door_changes(doors, after))
        doors = after
        if claims := game.controls(turn, side):
            passed = sorted(marker for marker, attempt in claims.items() if attempt == "passed")
            interfaced = f", and Interfaced with {listed(map(str, passed))}" if passed else ""
            yield f"Side {side} controlled {numbered('marker', sorted(claims))}{interfaced}."


def _door_changes(
    before: Mapping[int, Door], after: Mapping[int, Door]
) -> Iterator[tuple[str, int]]:
    for number, door in sorted(after.items()):
        was = before.get(number, Door(number))
        if door.state != was.state:
            yield DOOR_CHANGES[door.state], number
        if 0 < door.left < was.left:
            yield f"{{}} lost {counted(was.left - door.left, 'Hull Point')}", number
