"""A form's changes to a unit's options, as one edit."""

from collections.abc import Iterable

from hivewar_site.writes import Refused, Stale
from rosters.builder.services import Edit
from rosters.builder.unit.changes import Conflict, carry_out
from rosters.builder.unit.orders import BadOrder, Order
from rosters.engine.evaluation import Evaluation

SINCE = "The roster was changed after this page was drawn, so your last change was not made."


def change_options(edit: Edit, *, unit_id: str, orders: Iterable[Order]) -> str:
    """All of the orders or none. Returns the id of a line to open, if there is one."""
    unit, done, opened = edit.line(unit_id), [], ""
    if unit.kind != "selection" or unit.top is not unit:
        raise Refused("That is not a unit, so it has no options here.")
    for order in orders:
        state = Evaluation(edit.build)
        try:
            outcome = carry_out(state, unit, order)
        except Conflict as conflict:
            raise Stale(f"{conflict} {SINCE}") from conflict
        except BadOrder as error:
            raise Refused(str(error)) from error
        if outcome.words:
            done.append(outcome.words)
            edit.change = f"{unit.custom_name or state.name(unit).strip()}: {', '.join(done)}"
        edit.new += outcome.new
        opened = outcome.opened.id if outcome.opened else opened
    return opened
