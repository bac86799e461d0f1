"""Rolls of the set-up, thrown by the app or typed from the table, and logged."""

from collections.abc import Callable, Sequence

from battles.services.acting import Act
from hivewar_site.writes import Refused
from rulesdata.dice import d6, roll_off
from rulesdata.schema import Record


def roll_d6(act: Act, what: str, table: Callable[[int], Record], typed: Sequence[int] = ()) -> str:
    """The slug of what the table gives."""
    die = typed[0] if typed else d6()
    record = table(die)
    act.log("roll", f"rolled{_where(typed)} for {what}: {record.name}.", dice=[die])
    return record.slug


def roll_off_between_sides(act: Act, prize: str, typed: Sequence[int] = ()) -> str:
    """The winning side. `typed` is side A's die and then side B's."""
    pairs = [(typed[0], typed[1])] if typed else roll_off()
    a, b = pairs[-1]
    if a == b:
        raise Refused("That is a tie. Both roll again.")
    winner = "A" if a > b else "B"
    text = f"rolled off{_where(typed)} for {prize}: side {winner} wins, {max(a, b)} to {min(a, b)}."
    act.log("roll", text, dice=[die for pair in pairs for die in pair])
    return winner


def _where(typed: Sequence[int]) -> str:
    return " at the table" if typed else ""
