"""The sheets that a theatre offers, and the binding of their parts into one document."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from battles.recent import Recent
from hivewar_site.pdf.sheet import Paper, Sheet
from rosters.sheet import STYLESHEETS, roster_part
from rulesdata.army import Army

B = TypeVar("B")
B_contra = TypeVar("B_contra", contravariant=True)

STYLESHEET = "battles/sheets.css"
STARTER = "Battle sheets"
"""What a battle that is not saved prints."""


@dataclass(frozen=True)
class SheetOffer:
    slug: str
    name: str
    blurb: str
    for_spectators: bool = True
    holds_secrets: bool = False
    """It can hold its requester's secrets, on pages that are marked so."""


class Build(Protocol[B_contra]):
    def __call__(
        self, kind: str, *, shared: B_contra, own: B_contra | None, paper: Paper
    ) -> Sheet: ...


def bound(battle: str, name: str, parts: Iterable[str], paper: Paper) -> Sheet:
    return Sheet(f"{battle} · {name}", "".join(parts), (STYLESHEET,), paper)


def battle_pack(
    battle: str,
    parts: Iterable[str],
    armies: Iterable[Army | None],
    paper: Paper,
    private: Iterable[str] = (),
) -> Sheet:
    """The private pages come last, to be taken off the back before the rest is passed round."""
    rosters = (roster_part(army) for army in armies if army)
    body = "".join([*parts, *rosters, *private])
    return Sheet(f"{battle} · Battle pack", body, (STYLESHEET, *STYLESHEETS), paper)


def remembered(build: Build[B], kind: str, shared: B, own: B | None, paper: Paper) -> Sheet:
    """A cached PDF is found by its HTML, and laying that out would be most of the request."""
    return _sheets.get(
        (build, kind, paper, shared, own), lambda: build(kind, shared=shared, own=own, paper=paper)
    )


# A sheet is asked for again when its PDF is ready, so this must outlast a full room's queue.
_sheets: Recent[Sheet] = Recent(128)
