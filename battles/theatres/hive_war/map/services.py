"""Changes to the map. Moves are too many to log; what comes, goes or is renumbered is logged."""

from dataclasses import replace

from battles.services import pieces
from battles.services.acting import Actor, acting
from battles.table.pieces import Piece
from battles.theatres.hive_war.deployment import depths_allowed
from battles.theatres.hive_war.map.stock import new_piece
from battles.theatres.hive_war.models import Setup
from battles.theatres.hive_war.terrain import RUIN, title_of
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale


def add(*, actor: Actor, kind: str) -> Piece:
    with acting(actor) as act:
        view = view_of(act.battle)
        piece = new_piece(kind, view.table, view.pieces)
        if kind == RUIN:
            piece = replace(piece, number=pieces.next_number(act))
        piece = pieces.add_piece(act, piece)
        act.log("terrain", f"added {title_of(piece)} to the map")
        return piece


def change(*, actor: Actor, before: Piece, after: Piece) -> None:
    with acting(actor) as act:
        pieces.change_piece(act, after)
        if after.number != before.number:
            act.log("terrain", f"gave {title_of(before)} the number {after.number}")


def remove(*, actor: Actor, piece: Piece, seen: int) -> None:
    with acting(actor) as act:
        pieces.remove_piece(act, piece.id, seen)
        act.log("terrain", f"took {title_of(piece)} off the map")


def agree_zones(*, actor: Actor, swapped: bool, depth: int | None, seen: str) -> None:
    with acting(actor) as act:
        act.require_before_play()
        brief = view_of(act.battle).details
        if not brief.mission:
            raise Refused("Choose the mission first: it sets the zones.")
        if seen != zones_version(brief.zones_swapped, brief.zone_depth):
            raise Stale("The zones have just been changed on another screen. Check, then save.")
        allowed = depths_allowed(brief)
        if depth is not None and depth not in allowed:
            raise Refused(
                f'On this table the zones can be {allowed[0]}" to {allowed[-1]}" deep.'
                if allowed
                else "This mission's zones are quarters, which have no depth to agree."
            )
        Setup.objects.filter(battle=act.battle).update(zones_swapped=swapped, zone_depth=depth)
        if swapped != brief.zones_swapped:
            act.log("zones", "swapped the ends of the deployment zones")
        if depth != brief.zone_depth:
            now = f'{depth}"' if depth else "the map's own"
            act.log("zones", f"set the depth of the deployment zones to {now}")


def zones_version(swapped: bool, depth: int | None) -> str:
    return f"{swapped:d}-{depth or 0}"
