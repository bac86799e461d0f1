"""Changes to one piece. Moves are too many to log; what comes, goes or is renumbered is logged."""

from dataclasses import replace

from django.db.models import QuerySet

from battles.maps.editor import editor_of
from battles.models import Battle
from battles.services import pieces
from battles.services.acting import Act, Actor, acting
from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.terrain.document import dump_piece, load_piece
from battles.terrain.models import OwnedTerrain, RemovedPiece
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused, Stale

KEPT_REMOVALS = 20


def shelf_for(player: Player, battle: Battle) -> QuerySet[OwnedTerrain]:
    """One shelf serves every theatre, and each sees its own kinds."""
    kinds = [slug for slug, kind in editor_of(battle).kinds.items() if kind.is_offered]
    return player.terrain.filter(kind__in=kinds)


def removed_from(battle: Battle) -> QuerySet[RemovedPiece]:
    """The latest first."""
    return RemovedPiece.objects.filter(battle=battle)


def add(*, actor: Actor, kind: str) -> Piece:
    with acting(actor) as act:
        usual = editor_of(act.battle).kinds.get(kind)
        if usual is None or not usual.is_offered:
            raise Refused("Choose one of the kinds of piece.")
        return _add(act, Piece("", kind, 0, 0, *usual.size, levels=usual.levels or 0))


def add_owned(*, actor: Actor, line_id: str) -> Piece:
    with acting(actor) as act:
        shelf = shelf_for(act.player, act.battle)
        line = next((each for each in shelf if each.public_id == line_id), None)
        if line is None:
            raise Refused("Choose a piece from your terrain.")
        if max(line.width, line.depth) > max(act.battle.table_width, act.battle.table_depth):
            raise Refused(f"{line.name} is longer than this table.")
        usual = editor_of(act.battle).kinds[line.kind]
        name = "" if line.name == usual.name else line.name
        piece = Piece("", line.kind, 0, 0, line.width, line.depth, levels=line.levels, name=name)
        return _add(act, piece)


def _add(act: Act, piece: Piece) -> Piece:
    editor = editor_of(act.battle)
    piece = editor.placed(view_of(act.battle), piece)
    if editor.kinds[piece.kind].is_numbered:
        piece = replace(piece, number=pieces.next_number(act))
    piece = pieces.add_piece(act, piece)
    act.log("terrain", f"added {editor.title_of(piece)} to the map")
    return piece


def change(*, actor: Actor, before: Piece, after: Piece) -> None:
    with acting(actor) as act:
        for piece in (after, *editor_of(act.battle).carried(act.battle, before, after)):
            pieces.change_piece(act, piece)
        if after.number != before.number:
            title = editor_of(act.battle).title_of(before)
            act.log("terrain", f"gave {title} the number {after.number}")


def remove(*, actor: Actor, piece: Piece, seen: int) -> None:
    with acting(actor) as act:
        pieces.remove_piece(act, piece.id, seen)
        RemovedPiece.objects.create(battle=act.battle, piece=dump_piece(piece))
        kept = removed_from(act.battle)
        kept.filter(pk__in=list(kept.values_list("pk", flat=True))[KEPT_REMOVALS:]).delete()
        act.log("terrain", f"took {editor_of(act.battle).title_of(piece)} off the map")


def put_back(*, actor: Actor, removal_id: str) -> Piece:
    """As it was, but with a new number if another piece has taken its own."""
    with acting(actor) as act:
        act.require_before_play()
        removal = next((r for r in removed_from(act.battle) if r.public_id == removal_id), None)
        if removal is None:
            raise Stale("That piece is already back, or is no longer kept.")
        piece = load_piece(removal.piece)
        if piece.number and act.battle.pieces.filter(number=piece.number).exists():
            piece = replace(piece, number=pieces.next_number(act))
        piece = pieces.add_piece(act, piece)
        removal.delete()
        act.log("terrain", f"put {editor_of(act.battle).title_of(piece)} back on the map")
        return piece


def move_marker(*, actor: Actor, marker: Piece, to: Point | None, seen: int) -> None:
    with acting(actor) as act:
        act.require_before_play()
        editor = editor_of(act.battle)
        versions = {each.id: each.version for each in editor.markers(view_of(act.battle))}
        if versions.get(marker.id) != seen:
            raise Stale(
                f"{editor.title_of(marker)} has just been moved on another screen. "
                "Check where it stands, then try again."
            )
        editor.move_marker(act, marker, to)
