"""The pack as these sheets print it."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from battles.sheets.wording import Wording
from battles.theatres.zone_mortalis.brief import Brief
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.schema import Mission
from rulesdata.zone_mortalis.switches import Switches

COLUMN_SHARES = {
    "terrain-table": (35, 65),
    "special-rules-table": (35, 65),
    "interfacing-table": (35, 30, 35),
}


@cache
def under(switches: Switches) -> Wording:
    return Wording(pack(), switches, COLUMN_SHARES)


def missions_of(brief: Brief) -> list[Mission]:
    """The battle's mission, or all that it could still be."""
    return [pack().missions[brief.mission]] if brief.mission else list(pack().missions.values())


def name_of(brief: Brief) -> str:
    return brief.title or (pack().missions[brief.mission].name if brief.mission else pack().name)


def ranges(numbers: Sequence[int]) -> str:
    """Three or more in a row are given as a range."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    listed = ([str(number) for _, number in run] for _, run in runs)
    return ", ".join(f"{r[0]}–{r[-1]}" if len(r) > 2 else ", ".join(r) for r in listed)
