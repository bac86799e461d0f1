"""What a theatre tells of a battle for its report. All words are plain text."""

from dataclasses import dataclass

Size = tuple[float, float]


@dataclass(frozen=True)
class Series:
    """Something counted for each side as the battle went on."""

    title: str
    columns: tuple[str, ...]
    values: dict[str, tuple[int, ...]]
    """By letter, a figure for each column. A side with nothing to count is left out."""


@dataclass(frozen=True)
class Scene:
    """The table at one moment."""

    title: str
    svg: str
    """Markup; empty where the battle has no map."""
    changes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cell:
    words: str = ""
    letter: str = ""
    """The side that it belongs to, if any."""


@dataclass(frozen=True)
class Board:
    """A grid of who held what, turn by turn."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Cell, ...]], ...]


@dataclass(frozen=True)
class Secret:
    letter: str
    name: str
    words: str


@dataclass(frozen=True)
class Force:
    """What a side brought beside its army."""

    role: str = ""
    picks: tuple[tuple[str, str], ...] = ()
    """Under each label, a list in words."""


@dataclass(frozen=True)
class Story:
    facts: tuple[tuple[str, str], ...]
    forces: tuple[Force, Force]
    turns: tuple[int, ...] = ()
    """Those that the tracker has followed."""
    series: tuple[Series, ...] = ()
    """To chart beside the Victory Points."""
    scenes: tuple[Scene, ...] = ()
    key: str = ""
    """Markup that explains the scenes' symbols."""
    board: Board | None = None
    secrets: tuple[Secret, ...] | None = None
    """Empty until the result is confirmed; None in a theatre that has no secrets."""
