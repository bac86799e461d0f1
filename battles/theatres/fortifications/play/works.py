"""Doors and damage. The rules hold no damage chart, so the players say what theirs gave."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Game, Play, Words
from battles.theatres.fortifications.play.bunkers import reveal_of
from battles.theatres.fortifications.play.doorways import Door, doors_of
from battles.theatres.fortifications.play.naming import Number, structure_of, title_of
from rulesdata.fortifications.structures import COMMAND_RELAY, CONCEALED, Structure

Position = Literal["open", "shut", "destroyed"]
Condition = Literal["standing", "destroyed"]
WHOLE, TURRET, RELAY = "", "Turret", "Command relay"
TOWER_PART = "Tower"


class SetDoor(Play):
    KIND = "door"
    door: Words
    to: Position

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.door

    def apply(self, game: Game) -> None:
        door = doors_of(game.brief.structures).get(self.door)
        if door is None:
            raise DoesNotApply("There is no such door.")
        if self.to != "destroyed" and Works.after(game, self.turn).has_lost(door):
            raise DoesNotApply("That door went with its structure.")

    def describe(self, game: Game) -> str:
        door = doors_of(game.brief.structures).get(self.door)
        return f"marked {door.title if door else 'a door'} {self.to}"


class SetCondition(Play):
    KIND = "condition"
    structure: Number
    part: Words = WHOLE
    to: Condition

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.structure, self.part

    def apply(self, game: Game) -> None:
        structure = _require_part(game, self.structure, self.part, self.turn)
        if self.to != "destroyed" and Works.after(game, self.turn).has_fallen(structure, self.part):
            raise DoesNotApply(f"The {self.part.lower()} fell with its tower.")

    def describe(self, game: Game) -> str:
        return f"marked {_named(game, self.structure, self.part)} {self.to}"


class Damage(Play):
    """A result from the players' own chart."""

    KIND = "damage"
    structure: Number
    part: Words = WHOLE
    result: Words = Field(min_length=1)
    nth: int = Field(default=1, ge=1, le=9999)
    """Which result for this structure it is, so that two phones count it once."""

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.structure, self.part, self.nth, self.result

    def apply(self, game: Game) -> None:
        _require_part(game, self.structure, self.part, self.turn)

    def describe(self, game: Game) -> str:
        return f"noted damage to {_named(game, self.structure, self.part)}: {self.result}"


HAPPENINGS = (SetDoor, SetCondition, Damage)


def main_parts(structure: Structure, bunkers: int = 0) -> tuple[str, ...]:
    """Each is destroyed by itself. A marker has a part for each of its `bunkers` in the open."""
    if structure.kind == CONCEALED:
        return tuple(f"Bunker {n}" for n in range(1, bunkers + 1))
    return structure.parts or (WHOLE,)


def fittings(structure: Structure) -> tuple[str, ...]:
    if not structure.turret:
        return ()
    return (RELAY if structure.turret == COMMAND_RELAY else TURRET,)


@dataclass(frozen=True)
class Works:
    """Every structure as one turn left it."""

    positions: dict[str, str]
    conditions: dict[tuple[int, str], str]
    damage: tuple[Damage, ...]
    game: Game
    turn: int

    @classmethod
    def after(cls, game: Game, turn: int) -> "Works":
        positions: dict[str, str] = {}
        conditions: dict[tuple[int, str], str] = {}
        damage = []
        # Facts stand in the order of their turns, so the last word wins.
        for play in game.every(Play):
            if play.turn > turn:
                continue
            if type(play) is SetDoor:
                positions[play.door] = play.to
            elif type(play) is SetCondition:
                conditions[play.structure, play.part] = play.to
            elif type(play) is Damage:
                damage.append(play)
        return cls(positions, conditions, tuple(damage), game, turn)

    def parts(self, structure: Structure) -> tuple[str, ...]:
        reveal = reveal_of(self.game, structure, self.turn)
        return main_parts(structure, reveal.bunkers if reveal else 0)

    def has_fallen(self, structure: Structure, part: str) -> bool:
        """A turret or a command relay falls with its tower."""
        tower = TOWER_PART if structure.parts else WHOLE
        is_down = self.conditions.get((structure.number, tower)) == "destroyed"
        return is_down and part in fittings(structure)

    def condition(self, structure: Structure, part: str) -> str:
        if self.has_fallen(structure, part):
            return "destroyed"
        return self.conditions.get((structure.number, part), "standing")

    def overall(self, structure: Structure) -> str:
        main = {self.condition(structure, part) for part in self.parts(structure)}
        if main == {"destroyed"}:
            return "destroyed"
        every = main | {self.condition(structure, part) for part in fittings(structure)}
        is_hurt = "destroyed" in every or self.damage_to(structure)
        return "damaged" if is_hurt else "intact"

    def destroyed(self) -> set[str]:
        """The structures' ids."""
        return {each.id for each in self.game.brief.structures if self.overall(each) == "destroyed"}

    def damage_to(self, structure: Structure) -> list[Damage]:
        return [each for each in self.damage if each.structure == structure.number]

    def has_lost(self, door: Door) -> bool:
        """To destroy a wall section opens both its ends, and so its neighbours' too."""
        return any(self.overall(each) == "destroyed" for each in door.structures)

    def position(self, door: Door) -> str:
        return "destroyed" if self.has_lost(door) else self.positions.get(door.key, "shut")


def _require_part(game: Game, number: int, part: str, turn: int) -> Structure:
    structure = structure_of(game.brief, number)
    reveal = reveal_of(game, structure, turn)
    if structure.kind == CONCEALED and not reveal:
        raise DoesNotApply("Nothing can be done to concealed bunkers until they are in the open.")
    if part not in (*main_parts(structure, reveal.bunkers if reveal else 0), *fittings(structure)):
        raise DoesNotApply(f"{structure.title} has no such part.")
    return structure


def _named(game: Game, number: int, part: str) -> str:
    return title_of(game.brief, number) + (f" ({part.lower()})" if part else "")
