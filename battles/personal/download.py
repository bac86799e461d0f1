"""A player's battles as they may see them. All but the battle's names comes from `view_of`."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from battles.access import Viewer
from battles.log import Note
from battles.models import Battle, Seat
from battles.personal.selectors import battles_naming
from battles.play_log import LogLine, log_page
from battles.score import dump_score
from battles.visibility import BattleView, ResultView, SideView, view_of
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import BATCH, Archive, Item, fields_of, number
from hivewar_site.stored import UnreadableDocument
from rulesdata.army import dump_army

_SAID_ELSEWHERE = {
    *("name", "title", "mission", "date", "points_limit", "table", "pieces", "revealed"),
    *("player", "army_name", "army", "committed", "waiver", "waived", "is_own"),
}
_LEFT_OUT = {"watch_url", *_SAID_ELSEWHERE}
_PIECE = "id kind name number x y width depth angle levels"


def export(player: Player, archive: Archive) -> dict[str, Any]:
    return {"battles": _battles(player, archive)}


def _battles(player: Player, archive: Archive) -> Iterator[Item]:
    battles = battles_naming(player).prefetch_related("seats__side").iterator(BATCH)
    for position, battle in enumerate(battles, 1):
        try:
            yield _battle(battle, player, archive, f"battles/{position}")
        except UnreadableDocument as error:
            yield {"id": battle.public_id, "unreadable": str(error)}


def _battle(battle: Battle, player: Player, archive: Archive, folder: str) -> Item:
    held = tuple(seat for seat in battle.seats.all() if seat.is_held_by(player))
    view = view_of(battle, _own_letters(battle, player, held))
    return {
        "id": battle.public_id,
        "theatre": battle.theatre,
        **fields_of(view, "title mission points_limit table date mode revealed"),
        "stage": view.stage.value,
        "created_at": battle.created_at,
        "sides": [_side(side, archive, folder) for side in view.sides],
        "result": _result(view.result) if view.result and view.is_closed else None,
        "reports": [_result(each) for each in view.results],
        "terrain": [fields_of(each, _PIECE) for each in view.pieces],
        "setup": _setup(view),
        "log": [_line(line) for line in reversed(log_page(view))],
    }


def _own_letters(battle: Battle, player: Player, held: tuple[Seat, ...]) -> tuple[str, ...]:
    """On a shared device the other side's secrets are the other player's, whoever keeps it."""
    viewer = Viewer(battle, battle.public_id, player, held)
    in_person = tuple(seat.side.letter for seat in held if seat.player_id == player.pk)
    return viewer.sees_privately or in_person


def _side(side: SideView, archive: Archive, folder: str) -> Item:
    path = f"{folder}/army {side.letter}.json"
    return fields_of(side, "letter player is_own army_name committed waiver waived") | {
        "points": number(side.points),
        "army": archive.add_json(path, dump_army(side.brought)) if side.brought else None,
    }


def _result(result: ResultView) -> Item:
    no_winner = "void" if result.is_void else "abandoned" if result.is_abandoned else "draw"
    return fields_of(result, "status scores notes objection referee fallen at") | {
        "winner": result.winner.letter if result.winner else no_winner,
        "reported_by": result.reported_by.letter if result.reported_by else None,
        "tracked": dump_score(result.tracked) if result.tracked else None,
    }


def _setup(view: BattleView) -> Item:
    def own_part(brief: Any) -> Item:
        return {f.name: getattr(brief, f.name) for f in fields(brief) if f.name not in _LEFT_OUT}

    return own_part(view.details) | {"sides": [own_part(side) for side in view.details.sides]}


def _line(line: LogLine) -> Item:
    entry = line.entry
    return fields_of(entry, "id at side who") | {
        "kind": entry.happening.KIND,
        "text": line.text,
        "state": line.state,
        "secret": bool(entry.audience),
        "replaces": entry.replaces or None,
        "dice": entry.happening.dice,
        "data": {} if isinstance(entry.happening, Note) else entry.happening,
    }
