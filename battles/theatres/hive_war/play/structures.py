"""What befalls ruins, intact buildings and obstacles."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field, field_validator

from battles.log import DoesNotApply
from battles.play.game import Play, Words
from battles.table.geometry import contains
from battles.table.pieces import Piece
from battles.theatres.hive_war.play.game import Game, Ruin, RuinNumber
from battles.theatres.hive_war.play.held import Held, all_held
from battles.theatres.hive_war.terrain import BUILDING, KINDS, OBSTACLES, size_of
from rulesdata.hive_war.pack import figure, pack
from rulesdata.phrases import counted

MOST_MODELS = 60


class _Sized(Play):
    size: str = ""

    @field_validator("size")
    @classmethod
    def _known(cls, size: str) -> str:
        if size and size not in pack().ruin_sizes:
            raise ValueError("there is no such size of ruin")
        return size


class CountRuins(Play):
    """For a mission that started without asking, since it is not scored on ruins."""

    KIND, IN_TURN, ONCE = "count-ruins", False, True
    ruins: int = Field(ge=1, le=40)

    def apply(self, game: Game) -> None:
        if game.ruins:
            raise DoesNotApply("The ruins are numbered already.")

    def describe(self, game: Game) -> str:
        return f"counted {counted(self.ruins, 'ruin')}"


class SizeRuin(_Sized):
    """Filed before turn 1, so that damage done before anyone said counts against it."""

    KIND, IN_TURN, ONCE = "size-ruin", False, True
    ruin: RuinNumber
    size: str

    def subject(self) -> Hashable:
        return self.KIND, self.ruin

    def apply(self, game: Game) -> None:
        if game.ruins and game.ruin(self.ruin).piece:
            raise DoesNotApply(f"The map gives the size of ruin {self.ruin}.")

    def describe(self, game: Game) -> str:
        return f"noted that ruin {self.ruin} is a {pack().ruin_sizes[self.size].name}"


class _OfRuin(Play):
    ruin: RuinNumber

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.ruin

    def as_left(self, game: Game) -> Ruin | None:
        return game.history.get(self.turn, {}).get(self.ruin)


class Damage(_OfRuin):
    KIND = "damage"
    lost: int = Field(ge=0, le=99)
    """All the Hull Points that it has lost so far."""

    def apply(self, game: Game) -> None:
        most = hull_points(standing_ruin(game, self.ruin))
        if most is None:
            raise DoesNotApply(f"Say what size ruin {self.ruin} is first.")
        set_damage(game, self.ruin, self.lost, self)

    def is_repeat(self, game: Game) -> bool:
        ruin = self.as_left(game)
        return ruin is not None and ruin.damage == self.lost

    def describe(self, game: Game) -> str:
        lost = counted(self.lost, "Hull Point")
        return f"noted that ruin {self.ruin} has lost {lost}{fall_in_words(game, self)}"


class MarkRuin(_OfRuin):
    KIND = "mark-ruin"
    status: Literal["fortified", "dangerous"]
    on: bool = True

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.ruin, self.status

    def apply(self, game: Game) -> None:
        ruin = standing_ruin(game, self.ruin)
        if self.status == "fortified":
            game.ruins[self.ruin] = replace(ruin, fortified=self.on)
        else:
            game.ruins[self.ruin] = replace(ruin, dangerous=self.on)

    def is_repeat(self, game: Game) -> bool:
        return getattr(self.as_left(game), self.status, None) == self.on

    def describe(self, game: Game) -> str:
        return f"marked ruin {self.ruin} as {'' if self.on else 'not '}{self.status.title()}"


class Collapse(_OfRuin):
    KIND = "collapse"

    def apply(self, game: Game) -> None:
        standing_ruin(game, self.ruin)
        fell(game, self.ruin, self)

    def is_repeat(self, game: Game) -> bool:
        ruin = self.as_left(game)
        return ruin is not None and ruin.collapsed_in is not None

    def describe(self, game: Game) -> str:
        return f"noted that ruin {self.ruin} collapsed"


class CollapseRoll(_OfRuin):
    """A die for each model of one unit that was inside."""

    KIND, ONCE = "collapse-roll", True
    number: int = Field(default=1, ge=1, le=999)
    """Which of the units inside, in the order that they were rolled for."""
    models: int = Field(ge=1, le=MOST_MODELS)

    @property
    def wounds(self) -> int:
        return sum(die >= collapse_wounds_on() for die in self.dice)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.ruin, self.number, self.models

    def next_die(self, thrown: Sequence[int]) -> int | None:
        return 6 if len(thrown) < self.models else None

    def apply(self, game: Game) -> None:
        if game.ruin(self.ruin).collapsed_in != self.turn:
            raise DoesNotApply(f"Ruin {self.ruin} did not collapse in turn {self.turn}.")

    def describe(self, game: Game) -> str:
        models = counted(self.models, "model")
        return f"made the Collapse Roll for {models} in ruin {self.ruin}: {self.wounds} hurt"


class BuildingFalls(_Sized):
    """An intact building loses its last Hull Point and becomes a ruin."""

    KIND, ONCE = "building-falls", True
    ruin: RuinNumber
    """Its new number, carried here so that undoing another building cannot change it."""
    piece: Words = ""
    """Empty for a building that is not on the map, whose size must then be given."""

    def subject(self) -> Hashable:
        return self.KIND, self.piece or self.ruin

    def apply(self, game: Game) -> None:
        size = self.size
        if self.piece:
            size = size_of(require_piece(game, self.piece, (BUILDING,), "intact building")).slug
        elif not size:
            raise DoesNotApply("Say what size the new ruin is.")
        if self.ruin in game.ruins:
            raise DoesNotApply(f"There is a ruin {self.ruin} already. Try again.")
        game.ruins[self.ruin] = Ruin(self.ruin, self.piece, size)

    def describe(self, game: Game) -> str:
        piece = piece_of(game, self.piece)
        name = piece.name if piece and piece.name else "an intact building"
        return f"noted that {name} became ruin {self.ruin}"


class RemoveObstacle(Play):
    KIND = "remove-obstacle"
    piece: Words

    def subject(self) -> Hashable:
        return self.KIND, self.piece

    def apply(self, game: Game) -> None:
        require_obstacle(game, self.piece)
        game.cleared[self.piece] = self.turn

    def is_repeat(self, game: Game) -> bool:
        return game.cleared.get(self.piece, self.turn + 1) <= self.turn

    def describe(self, game: Game) -> str:
        piece = piece_of(game, self.piece)
        return f"removed {piece_in_words(piece) if piece else 'an obstacle'}"


HAPPENINGS = (
    CountRuins, SizeRuin, Damage, MarkRuin, Collapse, CollapseRoll, BuildingFalls, RemoveObstacle,
)  # fmt: skip


def collapse_wounds_on() -> int:
    return figure("collapse", "wounds_on")


def hull_points(ruin: Ruin) -> int | None:
    """When undamaged; None until its size is known."""
    return pack().ruin_sizes[ruin.size].hull_points if ruin.size else None


def named_ruin(game: Game, number: int) -> Ruin:
    """Where nobody has counted the ruins, naming one is enough to make it so."""
    if number not in game.ruins and not game.history.get(0):
        size = game.facts.get((SizeRuin.KIND, number))
        game.ruins[number] = Ruin(number, size=getattr(size and size.happening, "size", ""))
    return game.ruin(number)


def standing_ruin(game: Game, number: int) -> Ruin:
    ruin = named_ruin(game, number)
    if ruin.collapsed_in is not None:
        raise DoesNotApply(f"Ruin {number} collapsed in turn {ruin.collapsed_in}.")
    return ruin


def set_damage(game: Game, number: int, lost: int, cause: Play) -> None:
    ruin = game.ruins[number]
    most = hull_points(ruin)
    game.ruins[number] = replace(ruin, damage=min(lost, most or lost))
    if most is not None and lost >= most:
        fell(game, number, cause)


def fell(game: Game, number: int, cause: Play) -> None:
    """Collapse a ruin, and end all that is publicly known to depend on it."""
    ruin = game.ruins[number]
    statuses = (("Fortified", ruin.fortified), ("Dangerous", ruin.dangerous))
    was = tuple(name for name, held in statuses if held)
    game.ruins[number] = replace(
        ruin, collapsed_in=game.turn, fortified=False, dangerous=False, was=was
    )
    game.felled_by[number] = cause
    piece = piece_of(game, ruin.piece)
    for held in all_held(game):
        if not held.state().is_gone and _depends_on(held, number, piece):
            held.change(gone_in=game.turn, lost_with=number)


def _depends_on(held: Held, number: int, piece: Piece | None) -> bool:
    if number in (ruins := held.state().ruins):
        return all(held.game.ruins[each].collapsed_in is not None for each in ruins)
    upstairs = (marker for marker in held.open_markers if marker.level)
    return piece is not None and any(contains(piece.outline, (m.x, m.y)) for m in upstairs)


def fall_in_words(game: Game, cause: Play) -> str:
    fallen = (number for number, each in game.felled_by.items() if each == cause)
    return "".join(f"; ruin {number} collapsed" for number in fallen)


def piece_of(game: Game, piece: str) -> Piece | None:
    return next((each for each in game.brief.pieces if each.id == piece), None)


def require_piece(game: Game, piece: str, kinds: Sequence[str], noun: str) -> Piece:
    found = piece_of(game, piece)
    if found is None or found.kind not in kinds:
        raise DoesNotApply(f"The map has no such {noun}.")
    return found


def require_obstacle(game: Game, piece: str) -> None:
    require_piece(game, piece, OBSTACLES, "obstacle")
    if piece in game.cleared:
        raise DoesNotApply("That obstacle has been removed already.")


def piece_in_words(piece: Piece) -> str:
    return f'{piece.name or KINDS[piece.kind]} at {piece.x:.0f}", {piece.y:.0f}"'
