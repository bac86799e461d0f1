"""A side's picks as a list of things to place, and the one that is in hand."""

from dataclasses import dataclass

from battles.table.svg import Layer
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.markers.checks import check_markers, is_misplaced
from battles.theatres.hive_war.markers.kinds import MOMENTS, Siting, sitings
from battles.theatres.hive_war.markers.listing import ruins_in_words, spot_in_words
from battles.theatres.hive_war.markers.shading import Grip, Halo, legal_layers
from rulesdata.phrases import counted
from rulesdata.problems import Problem, breaches


@dataclass(frozen=True)
class Item:
    siting: Siting
    problems: list[Problem]
    progress: str
    is_done: bool

    @property
    def moment(self) -> str:
        return MOMENTS[self.siting.placement.when]

    @property
    def is_broken(self) -> bool:
        return bool(breaches(self.problems))


def checklist(brief: Brief, side: SideBrief) -> list[Item]:
    problems = check_markers(brief, side)
    return [
        Item(
            siting,
            [problem for problem in problems if problem.subject == siting.pick.id],
            *_progress(brief, siting),
        )
        for siting in sitings(side)
    ]


def _progress(brief: Brief, siting: Siting) -> tuple[str, bool]:
    """In a few words, and whether it is complete."""
    target, count = siting.target, siting.count
    if count is None:
        return "Roll for how many", False
    if siting.names_ruins:
        words = ruins_in_words(brief, target.ruins) or target.note
        if not words:
            return f"Choose {counted(count, 'ruin')}", False
        if siting.has_markers and not target.shown:
            return f"{words}; its marker goes down at step 9", False
        return words, len(target.ruins) >= count or bool(target.note)
    if not siting.markers and target.note:
        return target.note, True
    if count > 1:
        return f"{len(siting.markers)} of {count} placed", not siting.next_index
    if siting.markers:
        return spot_in_words(brief, siting, siting.markers[0]), True
    return "Not placed yet", False


def in_hand(items: list[Item], pick_id: str, index: str) -> tuple[Item, int]:
    """The item asked for, or else the first unfinished; and its marker, or 0 for its ruins."""
    asked = (item for item in items if item.siting.pick.id == pick_id)
    item = next(asked, None) or next((item for item in items if not item.is_done), items[0])
    slots = item.siting.slots
    if index in map(str, slots):
        return item, int(index)
    return item, (item.siting.next_index or slots[-1]) if slots else 0


def hand_layers(brief: Brief, side: SideBrief, held: Siting, index: int) -> list[Layer]:
    layers = legal_layers(brief, side, held, index)
    layers += (
        Halo(marker, is_misplaced(brief, side, siting, marker))
        for siting in sitings(side)
        for marker in siting.markers
    )
    return [*layers, Grip(held.marker(index), bool(held.placement.arc))] if index else layers
