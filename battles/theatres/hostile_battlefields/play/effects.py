"""What the log keeps of the effects: their rolls, corrections by hand, and shots worked out."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Play, Words
from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.engines import Engine
from battles.theatres.hostile_battlefields.play.conditions import COUNTS, FLAGS, SIGHT, TITANS_ONLY
from battles.theatres.hostile_battlefields.play.game import Game
from rulesdata.hostile_battlefields import rolls
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.profiles import Profile
from rulesdata.hostile_battlefields.schema import Roll

MOST = 99
FOR_UNITS = ("titans", "knights", "units")
ONE_DIE_FOR_ALL = ("raining-fire",)
Inches = Annotated[float, Field(ge=0, le=999)]
Modifier = Annotated[int, Field(ge=-9, le=9)]


class EffectRoll(Play):
    KIND, ONCE = "effect", True
    roll: Words
    target: str = Field(pattern=r"^[1-9][0-9]?:[^\x00-\x1f]{0,120}$")
    """Which such roll of the round it is, a colon, and whom it is for. One button can send both."""
    options: tuple[Words, ...] = Field(default=(), max_length=5)
    scale: int = Field(default=0, ge=0, le=MOST)
    knight: bool = False
    """The unit as it was when the dice fell, so that a later change of Scale leaves them be."""

    @property
    def who(self) -> str:
        """A unit's id, or nothing for the battlefield."""
        return self.target.partition(":")[2]

    @property
    def number(self) -> int:
        return int(self.target.partition(":")[0])

    @property
    def rule(self) -> Roll:
        return pack().rolls[self.roll]

    @property
    def is_for_unit(self) -> bool:
        return self.rule.whom in FOR_UNITS and self.roll not in ONE_DIE_FOR_ALL

    @property
    def outcome(self) -> rolls.Outcome:
        return self.outcome_for(Profile(self.scale, self.knight))

    def outcome_for(self, unit: Profile) -> rolls.Outcome:
        return rolls.resolve(self.rule, unit, self.dice, self.options)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.roll, self.target

    def next_die(self, thrown: Sequence[int]) -> int | None:
        dice = rolls.next_dice(self.rule, Profile(self.scale, self.knight), thrown, self.options)
        return dice.faces if dice else None

    def completed(self, brief: Brief) -> Play:
        if self.roll not in pack().rolls or self.rule.phase == "setup":
            raise DoesNotApply("No effect has that roll during play.")
        profile = Profile(0)
        if self.is_for_unit:
            engine = _engine(brief, self.who)
            if engine.profile is None:
                raise DoesNotApply(f"Give {engine.name} its Scale on the battle's page first.")
            profile = engine.profile
            if not rolls.concerns(self.rule, profile):
                raise DoesNotApply(f"That roll is not for a unit like {engine.name}.")
        elif self.who:
            raise DoesNotApply("That roll is not made for a unit.")
        return self.model_copy(update={"scale": profile.scale, "knight": profile.knight})

    def apply(self, game: Game) -> None:
        effect = pack().effect_of(self.rule)
        if effect.slug not in game.brief.effects:
            raise DoesNotApply(f"{effect.name} is not in use in this battle.")
        if self.is_for_unit:
            _engine(game.brief, self.who)
            game.conditions[self.turn, self.who] = game.condition(self.who).after(self.outcome)
        elif self.rule.change == "accuracy-swapped":
            game.swapped[self.turn] = self.outcome.struck

    def describe(self, game: Game) -> str:
        name = pack().effect_of(self.rule).name
        if self.roll in ONE_DIE_FOR_ALL:
            return f"rolled {name} for the whole table"
        whom = f" for {game.name_of_unit(self.who)}" if self.is_for_unit else ""
        verb = "rolled" if self.dice else "applied"
        return f"{verb} {name}{whom}: {self.outcome.text.removesuffix('.')}"


class Count(Play):
    """One of a unit's figures, set by hand."""

    KIND = "unit-count"
    unit: Words
    what: Literal["geology", "sludge", "shields_lost", "sight"]
    value: int = Field(ge=0, le=999)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.unit, self.what

    def is_repeat(self, game: Game) -> bool:
        return bool(getattr(game.condition(self.unit, self.turn), self.what) == self.value)

    def apply(self, game: Game) -> None:
        _set(game, self.unit, self.what, self.value)

    def describe(self, game: Game) -> str:
        what = COUNTS[self.what][0] if self.what in COUNTS else "sight range"
        return f"set {game.name_of_unit(self.unit)}: {what}, {self.value}"


class Flag(Play):
    KIND = "unit-flag"
    unit: Words
    what: Literal["fired", "vented", "burning", "deep_water", "quenching", "gone"]
    on: bool

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.unit, self.what

    def is_repeat(self, game: Game) -> bool:
        return bool(getattr(game.condition(self.unit, self.turn), self.what) == self.on)

    def apply(self, game: Game) -> None:
        _set(game, self.unit, self.what, self.on)

    def describe(self, game: Game) -> str:
        state = ("" if self.on else "not ") + FLAGS[self.what][0].lower()
        return f"marked {game.name_of_unit(self.unit)} as {state}"


class Aim(Play):
    """A shot to work out. It is logged so that both phones show the same sum."""

    KIND = "aim"
    attacker: Words
    target: Words
    inches: Inches
    melee: bool = False
    long_range: bool = False
    short_accuracy: Modifier = 0
    long_accuracy: Modifier = 0
    near_centre: bool = False
    near_edge: bool = False
    cloud: Words = ""
    """The nearest other Titan that has raised pollen."""
    cloud_inches: Inches | None = None
    near_terrain: bool = False
    obscured_modifier: Modifier = 0

    def apply(self, game: Game) -> None:
        _engine(game.brief, self.attacker)
        for engine in (_engine(game.brief, key) for key in (self.target, self.cloud) if key):
            if engine.profile is None:
                raise DoesNotApply(f"Give {engine.name} its Scale on the battle's page first.")
        if self.attacker == self.target or not self.target:
            raise DoesNotApply("Choose another unit as the target.")
        if self.cloud and self.cloud_inches is None:
            raise DoesNotApply("Say how far the target is from the Titan that raised the pollen.")

    def describe(self, game: Game) -> str:
        attacker, target = map(game.name_of_unit, (self.attacker, self.target))
        return f'worked out a shot by {attacker} at {target}, from {self.inches:g}"'


HAPPENINGS = (EffectRoll, Count, Flag, Aim)


def _engine(brief: Brief, key: str) -> Engine:
    if engine := brief.engine(key):
        return engine
    raise DoesNotApply("That unit is not in this battle.")


def _set(game: Game, unit: str, what: str, value: int) -> None:
    engine = _engine(game.brief, unit)
    needs = (COUNTS | FLAGS)[what][1] if what != "sight" else SIGHT
    if needs and not any(slug in game.brief.effects for slug in needs):
        raise DoesNotApply("No effect in this battle keeps track of that.")
    if what in TITANS_ONLY and engine.profile and engine.profile.knight:
        raise DoesNotApply("That is for Titans only.")
    game.conditions[game.turn, unit] = replace(game.condition(unit), **{what: value})  # type: ignore[arg-type]
