"""Entries name a structure by its number, as the map and the sheets do."""

from typing import Annotated, Any

from pydantic import Field

from battles.log import DoesNotApply
from rulesdata.fortifications.structures import KINDS, Structure

Number = Annotated[int, Field(ge=1, le=9999)]


def structure_of(brief: Any, number: int, kind: str = "") -> Structure:
    structures: tuple[Structure, ...] = brief.structures
    for each in structures:
        if each.number == number and kind in ("", each.kind):
            return each
    raise DoesNotApply(f"There is no {KINDS[kind].lower() if kind else 'structure'} {number}.")


def title_of(brief: Any, number: int) -> str:
    """For the log, which also shows entries that no longer apply."""
    titles = (each.title for each in brief.structures if each.number == number)
    return next(titles, f"structure {number}")
