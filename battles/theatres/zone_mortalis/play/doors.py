"""Doors: opened, closed, damaged and destroyed. Each holds until something changes it."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.theatres.zone_mortalis.play.game import HULL_POINTS, Door, Game, InPlayerTurn
from battles.theatres.zone_mortalis.play.turns import MOST_DOORS

Position = Literal["open", "closed"]


class AtDoor(InPlayerTurn):
    door: int = Field(ge=1, le=MOST_DOORS)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side, self.door

    def changed(self, door: Door) -> Door:
        raise NotImplementedError

    def apply(self, game: Game) -> None:
        # Without a map, a door exists from when it is first named.
        if self.door not in game.doors and any(each.piece for each in game.doors.values()):
            raise DoesNotApply(f"There is no door {self.door}.")
        game.doors[self.door] = self.changed(game.doors.get(self.door, Door(self.door)))
        if self.side == game.first:
            game.doors_halfway[self.turn] = dict(game.doors)

    def left_by_turn(self, game: Game) -> Door | None:
        """The door as this Player Turn left it."""
        return game.doors_after(self.turn, self.side).get(self.door)

    def require_whole(self, door: Door) -> None:
        if not door.left:
            raise DoesNotApply(f"Door {self.door} is destroyed.")


class DoorCheck(AtDoor):
    """The Intelligence Check. A door takes one in a Player Turn, so a second corrects it."""

    KIND, ONCE = "door-check", True
    to: Position
    passed: bool

    def changed(self, door: Door) -> Door:
        self.require_whole(door)
        if door.state == self.to:
            raise DoesNotApply(
                f"Door {self.door} was {self.to} before this Player Turn's Check, "
                "and a door takes only one."
            )
        return replace(door, closed=self.to == "closed") if self.passed else door

    def describe(self, game: Game) -> str:
        verb = "open" if self.to == "open" else "close"
        result = "passed" if self.passed else "failed"
        return f"marked side {self.side}'s Check to {verb} door {self.door} {result}"


class DoorSet(AtDoor):
    """With no Check, to match the table."""

    KIND = "door-set"
    to: Position

    def changed(self, door: Door) -> Door:
        self.require_whole(door)
        return replace(door, closed=self.to == "closed")

    def is_repeat(self, game: Game) -> bool:
        door = self.left_by_turn(game)
        return door is not None and door.state == self.to

    def describe(self, game: Game) -> str:
        return f"marked door {self.door} {self.to}"


class DoorDamage(AtDoor):
    KIND = "door-damage"
    left: int = Field(ge=0, le=HULL_POINTS)

    def changed(self, door: Door) -> Door:
        return replace(door, left=self.left)

    def is_repeat(self, game: Game) -> bool:
        door = self.left_by_turn(game)
        return door is not None and door.left == self.left

    def describe(self, game: Game) -> str:
        if not self.left:
            return f"marked door {self.door} destroyed"
        return f"put door {self.door} on {self.left} of {HULL_POINTS} Hull Points"


HAPPENINGS = (DoorCheck, DoorSet, DoorDamage)


def check_of(game: Game, turn: int, side: str, door: int) -> DoorCheck | None:
    """The one that the door has had in that Player Turn."""
    entry = game.facts.get((DoorCheck.KIND, turn, side, door))
    return entry.happening if entry and isinstance(entry.happening, DoorCheck) else None
