"""One shape for everything that a check has to say."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    BREACH = "breach"
    """A rule is broken. Committing it to a battle takes a waiver."""
    WARNING = "warning"
    """Legal, but probably not what the player wants."""
    ADVICE = "advice"


@dataclass(frozen=True)
class Problem:
    code: str
    severity: Severity
    message: str
    """A sentence with the rule, the figure, the limit and the way out."""
    subject: str = ""
    """The id or slug of the thing concerned; empty for the whole."""


@dataclass(frozen=True)
class Waiver:
    problem: Problem
    """Its figures and place too: a waiver for 10 points over does not cover 500."""
    note: str


def breaches(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.BREACH]
