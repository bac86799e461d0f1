"""The Doors panel."""

from typing import Any

from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.play.doors import check_of
from battles.theatres.zone_mortalis.play.game import HULL_POINTS
from battles.theatres.zone_mortalis.play.turns import MOST_DOORS
from battles.theatres.zone_mortalis.tracker.board import board
from battles.theatres.zone_mortalis.tracker.desk import Desk, active
from rulesdata.zone_mortalis.pack import figure, pack


def context(desk: Desk) -> dict[str, Any]:
    game, side = desk.game, active(desk)
    pieces = {door.number: door for door in doors_in(desk.brief.pieces)}
    rows = []
    for number, door in sorted(game.doors_after(desk.turn, side).items()):
        check = check_of(game, desk.turn, side, number)
        rows.append(
            {
                "door": door,
                "piece": pieces.get(number),
                "check": check,
                "to": check.to if check else "open" if door.closed else "closed",
            }
        )
    spare = max(game.doors, default=0) + 1
    return {
        "board": pieces and board(desk),
        "rows": rows,
        "hull_points": range(HULL_POINTS, -1, -1),
        "most": HULL_POINTS,
        "armour": figure("doorways", "armour"),
        "crushed": pack().rules["crushed"].text,
        "spare": not pieces and spare <= MOST_DOORS and spare,
    }
