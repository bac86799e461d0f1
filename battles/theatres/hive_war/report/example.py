"""The report of an invented battle, made with no database."""

from collections.abc import Iterator
from dataclasses import replace

from battles.play.game import Play
from battles.play.turns import EndTurn
from battles.reports.album import NotesView
from battles.sheets.example_report import invented_report
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.claims import Occupy
from battles.theatres.hive_war.play.game import Holder
from battles.theatres.hive_war.play.structures import Collapse, Damage
from battles.theatres.hive_war.play.turns import Start
from battles.theatres.hive_war.scatter import laid_out
from battles.theatres.hive_war.theatre import HIVE_WAR
from hivewar_site.pdf.sheet import Sheet

TAKEN: tuple[dict[int, Holder], ...] = (
    {2: "A", 3: "B", 4: "B"},
    {1: "B", 5: "A"},
    {1: "A", 3: "contested"},
    {3: "A"},
)
"""The ruins that changed hands in each turn."""
NOTES = (
    NotesView("A", "Example Defender", "An example note: I was a turn late to the centre."),
    NotesView("B", "Example Attacker", "An example note: the collapse cost me the flank."),
)


def example_report(armies: Brief) -> Sheet:
    """The same two sides meet again, for The Vital Ground."""
    a, b = (
        replace(side, role=None, stratagems=tuple(p for p in side.stratagems or () if not p.free))
        for side in armies.sides
    )
    name = "Example battle: the Lantern Square"
    brief = replace(armies, name=name, mission="the-vital-ground", sides=(a, b), revealed=True)
    brief = laid_out(brief, "lantern square")
    return invented_report(HIVE_WAR, brief, _plays(), title=name, table=brief.table, notes=NOTES)


def _plays() -> Iterator[Play]:
    yield Start()
    for turn, taken in enumerate(TAKEN, 1):
        yield from (Occupy(turn=turn, ruin=ruin, holder=holder) for ruin, holder in taken.items())
        if turn == 2:
            yield Damage(turn=turn, ruin=4, lost=2)
        if turn == 3:
            yield Collapse(turn=turn, ruin=4)
        yield EndTurn(turn=turn)
