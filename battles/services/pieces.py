"""Writes to a battle's terrain. Each takes an open `Act`; the caller says what goes in the log."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from battles.models import Battle, TerrainPiece
from battles.services.acting import Act
from battles.table.pieces import Piece
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale

MOST_PIECES = 150
LAST_NUMBER = 99


def replace_pieces(act: Act, pieces: Iterable[Piece]) -> None:
    """Lay a whole table. The pieces keep their numbers, and their ids if they have any."""
    act.require_before_play()
    rows = [new_row(act.battle, piece) for piece in pieces]
    _require_room(len(rows))
    act.battle.pieces.all().delete()
    TerrainPiece.objects.bulk_create(rows)
    act.changed_openly()


def add_piece(act: Act, piece: Piece) -> Piece:
    act.require_before_play()
    _require_room(act.battle.pieces.count() + 1)
    row = new_row(act.battle, piece)
    row.save()
    act.changed_openly()
    return replace(piece, id=row.piece_id, version=row.version)


def change_piece(act: Act, piece: Piece) -> None:
    """`piece.version` is the one that was seen. Taking another piece's number swaps the two."""
    row = _row_as_seen(act, piece.id, piece.version)
    if piece.number and piece.number != row.number:
        for holder in act.battle.pieces.filter(number=piece.number):
            holder.number = row.number or next_number(act)
            holder.version += 1
            holder.save()
    act.battle.pieces.filter(pk=row.pk).update(**_columns(piece), version=row.version + 1)
    act.changed_openly()


def remove_piece(act: Act, piece_id: str, seen: int) -> None:
    """The others keep their numbers, since secret targets name them."""
    _row_as_seen(act, piece_id, seen).delete()
    act.changed_openly()


def next_number(act: Act) -> int:
    """After the highest. A gap is filled only when the numbers run out."""
    taken = set(act.battle.pieces.values_list("number", flat=True))
    for number in (max(taken, default=0) + 1, *range(1, LAST_NUMBER + 1)):
        if number <= LAST_NUMBER and number not in taken:
            return number
    raise Refused(f"A table holds at most {LAST_NUMBER} numbered pieces.")


def _row_as_seen(act: Act, piece_id: str, seen: int) -> TerrainPiece:
    act.require_before_play()
    row = next((row for row in act.battle.pieces.all() if row.piece_id == piece_id), None)
    if row is None:
        raise Stale("That piece is no longer on the table.")
    if row.version != seen:
        raise Stale(
            "That piece has just been changed on another screen, so your change was not made. "
            "The map shows it as it is now."
        )
    return row


def new_row(battle: Battle, piece: Piece) -> TerrainPiece:
    # Above any earlier piece's version, in case a new layout uses an old id again.
    version = battle.version + 1
    return TerrainPiece(
        battle=battle, piece_id=piece.id or new_token(), version=version, **_columns(piece)
    )


def _columns(piece: Piece) -> dict[str, object]:
    return {name: value for name, value in asdict(piece).items() if name not in ("id", "version")}


def _require_room(count: int) -> None:
    if count > MOST_PIECES:
        raise Refused(f"A table holds at most {MOST_PIECES} pieces of terrain.")
