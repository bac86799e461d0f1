"""What stands between the scoreboard and the panels: the turns so far, and the last tap."""

from typing import Any

from battles.log import Entry, Note, Undo, undone_ids
from battles.play_log import thrown_away
from battles.visibility import BattleView


def trail(view: BattleView) -> dict[str, Any]:
    game, last = view.game, _last_standing(view)
    return {
        "turns": range(game.first_turn, game.turn + 1),
        "last": last and (last, view.theatre.describe(view, last.happening)),
        "thrown_away": thrown_away(view),
        "flagged": len(game.flagged),
        "public_entries": sum(not entry.audience for entry in view.entries),
    }


def _last_standing(view: BattleView) -> Entry | None:
    undone = undone_ids(view.entries)
    play = (e for e in reversed(view.entries) if not isinstance(e.happening, Note | Undo))
    return next((entry for entry in play if entry.id not in undone), None)
