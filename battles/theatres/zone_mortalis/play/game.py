"""The state of a Zone Mortalis game, which is only ever the result of replaying its log."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal

from battles.log import DoesNotApply
from battles.play.game import Letter, Play, enemy
from battles.play.secondaries import HeresyGame
from battles.table.geometry import Point
from battles.theatres.zone_mortalis.board.placing import legal_spot
from battles.theatres.zone_mortalis.brief import Brief
from rulesdata.zone_mortalis.pack import figure, pack
from rulesdata.zone_mortalis.schema import Mission
from rulesdata.zone_mortalis.sections import Section

Attempt = Literal["none", "passed", "failed"]
HULL_POINTS = figure("doorways", "hull_points")


@dataclass(frozen=True, slots=True)
class Door:
    number: int
    piece: str = ""
    """Its piece's id; empty without a map."""
    closed: bool = False
    left: int = HULL_POINTS
    """Hull Points."""

    @property
    def state(self) -> str:
        return "destroyed" if not self.left else "closed" if self.closed else "open"

    @property
    def is_damaged(self) -> bool:
        return 0 < self.left < HULL_POINTS


@dataclass(frozen=True, slots=True)
class Worth:
    value: int
    owner: Letter | None = None
    """Of a terminal, the side that raised it from 0."""


@dataclass(frozen=True, slots=True)
class Marker:
    number: int
    point: Point | None
    """None until Signal Influx's markers are rolled for that turn."""
    value: int
    owner: Letter | None = None
    holders: tuple[Letter, ...] = ()
    """Who controlled it in their own Victory Sub-Phase of that turn, in the order of play."""


class InPlayerTurn(Play):
    """Something that belongs to one of a Battle Turn's two Player Turns."""

    side: Letter
    """Whose Player Turn it is."""

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side


@dataclass
class Game(HeresyGame):
    brief: Brief
    first: Letter = "A"
    """Who has the first Player Turn: side A, unless the log says otherwise."""
    halfway: set[int] = field(default_factory=set)
    """The Battle Turns whose first Player Turn was ended."""
    doors: dict[int, Door] = field(default_factory=dict)
    door_history: dict[int, dict[int, Door]] = field(default_factory=dict)
    """The doors as each turn left them, the unfinished one too; turn 0 is the start."""
    doors_halfway: dict[int, dict[int, Door]] = field(default_factory=dict)
    """The same after each first Player Turn that touched a door."""
    controlled: dict[tuple[int, str], dict[int, Attempt]] = field(default_factory=dict)
    """By turn and side, the markers that it controlled and its attempt to Interface with each."""
    first_worths: tuple[Worth, ...] = ()
    worths: dict[tuple[int, str], tuple[Worth, ...]] = field(default_factory=dict)
    """By turn and side, each marker's as that side scores."""
    crumbled: dict[int, int] = field(default_factory=dict)
    """By Section, its die for Crumbling Superstructure."""
    unlit: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """By turn, the Sections whose power has failed."""
    signals: dict[int, tuple[Point, ...]] = field(default_factory=dict)
    """By turn, the intersections rolled for Signal Influx."""

    @property
    def mission(self) -> Mission:
        if not self.brief.mission:
            raise DoesNotApply("Choose the mission first.")
        return pack().missions[self.brief.mission]

    def name_of(self, objective: str) -> str:
        rule = pack().rules.get(objective)
        return rule.name if rule else objective.replace("-", " ").title()

    @property
    def order(self) -> tuple[Letter, Letter]:
        return self.first, enemy(self.first)

    @property
    def active(self) -> Letter:
        """Whose Player Turn it is."""
        return self.order[self.turn in self.halfway or self.turn in self.ended_turns]

    def controls(self, turn: int, side: str) -> dict[int, Attempt]:
        return self.controlled.get((turn, side), {})

    def doors_after(self, turn: int, side: str = "") -> dict[int, Door]:
        """As that Battle Turn left them, or `side`'s Player Turn in it."""
        if side == self.first and turn in self.played:
            before = turn - 1 if turn > self.first_turn else 0
            return self.doors_halfway.get(turn, self.door_history[before])
        return self.door_history.get(turn, {})

    def sections(self, turn: int) -> tuple[Section, ...]:
        """As they are in that Battle Turn; turn 0 is after deployment."""
        unlit = self.unlit.get(turn, ())
        return tuple(
            _changed(each, self.crumbled.get(each.number), is_unlit=each.number in unlit)
            for each in self.brief.sections
        )

    def markers(self, turn: int, side: str = "") -> tuple[Marker, ...]:
        """As that Battle Turn left them, or as `side` scores in it. Turn 0 is the start."""
        if not self.brief.mission:
            return ()
        rolled = [legal_spot(point, self.brief.pieces) for point in self.signals.get(turn, ())]
        points = dict(enumerate(rolled or self.brief.markers, 1))
        worths = self.worths.get((turn, side or self.order[1]), self.first_worths)
        sides = [each for each in self.order if side in ("", each)]
        return tuple(
            Marker(
                number,
                points.get(number),
                worth.value,
                worth.owner,
                tuple(each for each in sides if number in self.controls(turn, each)),
            )
            for number, worth in enumerate(worths, 1)
        )


def _changed(section: Section, die: int | None, *, is_unlit: bool) -> Section:
    """The map's rule and the die's both apply, so the lower X governs (a ruling)."""
    if die is not None and die >= figure("crumbling-superstructure", "confined"):
        section = replace(section, confined=min(die, section.confined or die))
    is_dark = is_unlit or die == figure("crumbling-superstructure", "dark")
    return replace(section, dark=True) if is_dark else section
