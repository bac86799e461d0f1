"""The log in words, with what was undone or corrected still in view."""

from dataclasses import dataclass

from battles.log import Entry, Note, Undo, standing, undone_ids
from battles.visibility import BattleView


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    text: str
    state: str
    """Empty while it counts; otherwise "undone", "corrected" or "flagged"."""
    flag: str = ""
    can_undo: bool = False


def log_page(view: BattleView, *, most: int | None = None, skip: int = 0) -> list[LogLine]:
    """The newest first."""
    entries = view.entries[::-1][skip : None if most is None else skip + most]
    undone, counting = undone_ids(view.entries), {entry.id for entry in standing(view.entries)}
    wanted = {entry.happening.entry for entry in entries if isinstance(entry.happening, Undo)}
    by_id = {entry.id: entry for entry in view.entries if entry.id in wanted} if wanted else {}
    lines = []
    for entry in entries:
        happening = entry.happening
        if isinstance(happening, Note):
            lines.append(LogLine(entry, happening.text, ""))
        elif isinstance(happening, Undo):
            what = by_id[happening.entry]
            words = f"{what.who} {view.theatre.describe(view, what.happening)}"
            lines.append(
                LogLine(entry, f"{'undid' if happening.undone else 'restored'}: {words}.", "")
            )
        else:
            flag = view.game.flagged.get(entry.id, "")
            state = "undone" if entry.id in undone else "" if entry.id in counting else "corrected"
            text = f"{view.theatre.describe(view, happening)}."
            lines.append(
                LogLine(entry, text, state or ("flagged" if flag else ""), flag, not state)
            )
    return lines


def thrown_away(view: BattleView) -> list[LogLine]:
    """The app's rolls that were undone or overruled, so that nobody rolls again unseen."""
    rolls = [entry for entry in view.entries if entry.by_app]
    counting = {entry.id for entry in standing(view.entries)} if rolls else set()
    return [
        LogLine(entry, f"{view.theatre.describe(view, entry.happening)}.", "undone")
        for entry in rolls
        if entry.id not in counting or _is_overtaken(view, entry)
    ]


def _is_overtaken(view: BattleView, roll: Entry) -> bool:
    """Undoing what a roll rested on, and then rolling afresh, sets it aside as well."""
    happening = roll.happening
    is_outbid = happening.ONCE and view.game.answer_to(happening) != roll
    return is_outbid or roll.id in view.game.flagged
