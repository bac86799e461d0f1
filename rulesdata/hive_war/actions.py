"""What can be done with an asset or stratagem during the battle, and when to think of it."""

from typing import Literal

from rulesdata.schema import Frozen

Phase = Literal["start", "movement", "shooting", "assault", "end", "battle-turn-end"]


class Cue(Frozen):
    slug: str
    picks: tuple[str, ...]
    """The assets and stratagems that it belongs to."""
    phases: tuple[Phase, ...] = ()
    whose: Literal["own", "enemy", "either"] = "own"
    """Whose Player Turn, as the pick's owner sees it."""


class Reminder(Cue):
    """A standing effect, which needs no bookkeeping."""

    text: str = ""
    """Empty for the pick's summary."""


class Action(Cue):
    """Numbers are given as names of the pick's `figures`, or as "rule.figure"."""

    name: str
    """On its button."""
    done: str
    """In the log, before the pick's name."""
    when: str = ""
    limit: Literal["any", "turn", "battle"] = "any"
    tag: str = ""
    """On the pick's card while the limit holds it back."""
    per_marker: bool = False
    from_turn: str = ""
    after: str = ""
    """An action that must have succeeded first, on the same marker."""
    needs: Literal["", "fortified-ruin", "collapse"] = ""
    """A Fortified ruin on the table, or the collapse of the pick's own ruin."""
    aims_at: Literal["", "ruin", "obstacle"] = ""
    """What is chosen each time that it is done."""
    die: Literal[0, 3, 6] = 0
    per_model: bool = False
    """One die for each model, and any of them will do."""
    at_least: str = ""
    at_most: str = ""
    beats_turn: bool = False
    """With none of these three it cannot fail."""
    success: str = ""
    failure: str = ""
    """What comes of it. `<die>` stands for the roll, and `<points>` for an Explosive's value."""
    removes: Literal["", "on-success", "always"] = ""
    removes_after: str = ""
    """The number of times that it takes to remove the marker."""
    damage: str = ""
    """Hull Points off the ruin on a success: a figure, or "die"."""
    collapses: bool = False
    raises_secondary: bool = False
