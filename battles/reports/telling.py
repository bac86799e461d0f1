"""The parts of a `Story` that the theatres tell in the same way."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from django.utils.dateformat import format as format_date

from battles.reports.story import Scene
from rulesdata.phrases import numbered


def usual_facts(
    points_limit: int | None, date: datetime.date | None, table: tuple[int, int] | None = None
) -> Iterator[tuple[str, str]]:
    """They follow the theatre's own. `table` is left out where it never varies."""
    if points_limit:
        yield "Points", f"{points_limit:,}"
    if table:
        yield "Table", '{}" × {}"'.format(*table)
    if date:
        yield "Date", format_date(date, "j M Y")


def turn_scenes(
    played: Sequence[int], drawn: Callable[[int], str], changes: Callable[[int, int], Iterable[str]]
) -> Iterator[Scene]:
    """Turns that look and read the same share a scene. `changes` takes two turns running."""
    looks = {
        turn: (drawn(turn), tuple(changes(before, turn))) for before, turn in pairwise((0, *played))
    }
    for (svg, sentences), run in groupby(looks, key=looks.__getitem__):
        first, *rest = run
        if svg or sentences:
            yield Scene(f"Turns {first}–{rest[-1]}" if rest else f"Turn {first}", svg, sentences)


def grouped(noun: str, changes: Iterable[tuple[str, int]]) -> Iterator[str]:
    """Each change is a thing's number, after a sentence with a gap that suits one or several."""
    alike: dict[str, list[int]] = defaultdict(list)
    for sentence, number in changes:
        alike[sentence].append(number)
    for sentence, numbers in alike.items():
        words = sentence.format(numbered(noun, numbers))
        yield f"{words[0].upper()}{words[1:]}."
