"""How a faction is told apart: by colour, and always by a hatch and a letter too."""

from collections import Counter
from collections.abc import Sequence

COLOURS = (
    "#1d5a96", "#b3401a", "#1f7a63", "#8a6a00", "#7a3f8f", "#4d5661",
    "#a82c62", "#56701c", "#0f7088", "#74472a", "#43429c", "#7d1f24",
)  # fmt: skip
"""Each takes pale lettering. static/campaigns/factions.css holds the same."""
HATCHES = (
    ((45,), ""), ((135,), ""), ((0,), ""), ((45, 135), ""), ((90,), ""), ((0, 90), ""),
    ((45,), "6 4"), ((135,), "6 4"), ((0,), "6 4"), ((45, 135), "2 4"), ((90,), "6 4"),
    ((0, 90), "2 4"),
)  # fmt: skip
"""The angles of its lines, and their dashes."""


def colour_of(position: int) -> str:
    return COLOURS[position % len(COLOURS)]


def hatch_of(position: int) -> tuple[tuple[int, ...], str]:
    return HATCHES[position % len(HATCHES)]


def letters_of(names: Sequence[str]) -> list[str]:
    """Each name's initial, numbered where several share one."""
    initials = [
        next((char for char in name.removeprefix("The ") if char.isalnum()), "F").upper()[0]
        for name in names
    ]
    seen = Counter[str]()
    letters = []
    for initial in initials:
        seen[initial] += 1
        letters.append(initial if initials.count(initial) == 1 else f"{initial}{seen[initial]}")
    return letters
