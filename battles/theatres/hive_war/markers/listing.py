"""Markers and targets in words, for setting up a real table with a tape measure."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.table.pieces import Piece, distance
from battles.table.svg import number
from battles.theatres.hive_war.brief import Brief, Marker, SideBrief
from battles.theatres.hive_war.markers.kinds import Siting, sitings
from battles.theatres.hive_war.terrain import ruins_in
from rulesdata.phrases import listed

BEARINGS = (
    "top edge", "top right", "right edge", "bottom right",
    "bottom edge", "bottom left", "left edge", "top left",
)  # fmt: skip


@dataclass(frozen=True)
class Placed:
    code: str
    name: str
    where: str
    """Empty while it has not been placed: a line to write on."""
    is_secret: bool
    pick: str
    index: int = 0
    """The marker's; 0 for a row about the whole pick."""


def placements(brief: Brief, side: SideBrief) -> list[Placed]:
    """A row for each marker or target, in the order of placing. Unknown secrets have none."""
    return [
        row
        for siting in sitings(side)
        for row in _rows(brief, siting)
        if row.where or side.is_own or not row.is_secret
    ]


def _rows(brief: Brief, siting: Siting) -> Iterator[Placed]:
    def row(where: str, index: int = 0) -> Placed:
        code = siting.code(index)
        return Placed(code, siting.name, where, siting.is_secret, siting.pick.id, index)

    target = siting.target
    said = [ruins_in_words(brief, target.ruins), target.note]
    if not siting.placement.die or siting.names_ruins:
        spots = (spot_in_words(brief, siting, marker) for marker in siting.markers)
        yield row("; ".join(filter(None, [said[0], *spots, said[1]])), len(siting.markers))
        return
    if target.note or not (siting.count or siting.markers):
        yield row(target.note)
    for index in range(1, siting.most + 1):
        if marker := siting.marker(index):
            yield row(spot_in_words(brief, siting, marker), index)
        elif siting.count and not target.note:
            yield row("", index)


def ruins_in_words(brief: Brief, numbers: tuple[int, ...]) -> str:
    names = {ruin.number: ruin.name for ruin in ruins_in(brief.pieces)}
    each = [f"{n} ({names[n]})" if names.get(n) else str(n) for n in numbers]
    return f"Ruin{'s' if len(each) > 1 else ''} {listed(each)}" if each else ""


def spot_in_words(brief: Brief, siting: Siting, marker: Marker) -> str:
    """From the two nearest edges, which a tape can reach."""
    width, depth = brief.table
    across = min((marker.x, "left"), (width - marker.x, "right"))
    down = min((marker.y, "top"), (depth - marker.y, "bottom"), key=lambda pair: pair[0])
    words = [f'{number(inches)}" from the {edge}' for inches, edge in (across, down)]
    ruin = ruin_under(brief, marker.x, marker.y)
    if ruin and ruin.number not in siting.target.ruins:
        words.append(f"in ruin {ruin.number}")
    if marker.level:
        words.append(f"level {marker.level}")
    if siting.placement.arc:
        words.append(f"facing {bearing_in_words(marker.facing)}")
    return ", ".join(words)


def bearing_in_words(facing: float) -> str:
    eighth, rest = divmod(facing % 360, 45)
    return f"{number(facing)}° clockwise from the top" if rest else f"the {BEARINGS[int(eighth)]}"


def ruin_under(brief: Brief, x: float, y: float) -> Piece | None:
    return next((r for r in ruins_in(brief.pieces) if distance((x, y), r.outline) < 1e-6), None)
