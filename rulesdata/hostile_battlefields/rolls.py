"""An effect's dice: what to throw, what comes of it, and how likely that is.

`thrown` is every die so far, one number each, in the order that `next_dice` asked for them.
`options` are the slugs of the roll's options that apply.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from rulesdata import dice as table
from rulesdata.hostile_battlefields.profiles import Profile
from rulesdata.hostile_battlefields.schema import Change, Dice, Roll


class BadRoll(ValueError):
    """Its message is for the player."""


@dataclass(frozen=True)
class Outcome:
    struck: bool
    text: str
    total: int
    """Of the first dice, with all that is added: a sight range, or a number of reactors."""
    change: Change
    """Empty unless it struck."""


def concerns(roll: Roll, unit: Profile) -> bool:
    fits = roll.scales is None or roll.scales[0] <= unit.scale <= roll.scales[1]
    return fits and unit.is_among(roll.whom)


def dice_for(
    roll: Roll, unit: Profile | None, thrown: Sequence[int] = (), options: Collection[str] = ()
) -> tuple[Dice, ...]:
    """All the dice known to be needed, those already thrown included."""
    if roll.dice is None:
        return roll.then
    first = _checked(roll.dice, thrown[: roll.dice.count])
    if len(first) < roll.dice.count and roll.test != "always":
        return (roll.dice,)
    struck = _strikes(roll, unit, _total(roll, unit, sum(first), options))
    return (roll.dice, *roll.then) if struck else (roll.dice,)


def next_dice(
    roll: Roll, unit: Profile | None, thrown: Sequence[int] = (), options: Collection[str] = ()
) -> Dice | None:
    """None once the roll is complete."""
    needed = 0
    for dice in dice_for(roll, unit, thrown, options):
        needed += dice.count
        if needed > len(thrown):
            return dice
    return None


def throw(
    roll: Roll,
    unit: Profile | None,
    thrown: Sequence[int] = (),
    options: Collection[str] = (),
    die: Callable[[int], int] = table.throw,
) -> tuple[int, ...]:
    """Completes `thrown`. `die` is given the number of faces."""
    done = list(thrown)
    while dice := next_dice(roll, unit, done, options):
        done.append(die(dice.faces))
    return tuple(done)


def resolve(
    roll: Roll, unit: Profile | None, thrown: Sequence[int] = (), options: Collection[str] = ()
) -> Outcome:
    every = dice_for(roll, unit, thrown, options)
    if len(thrown) != sum(dice.count for dice in every):
        wanted = ", then ".join(map(str, every)) or "no dice"
        raise BadRoll(f"This roll takes {wanted}. Give one number for each die.")
    totals, at = {}, 0
    for dice in every:
        totals[dice.name] = sum(_checked(dice, thrown[at : at + dice.count]))
        at += dice.count
    total = totals["roll"] = _total(roll, unit, totals.get("roll", 0), options)
    struck = _strikes(roll, unit, total)
    text = roll.hit if struck else roll.miss
    for name, value in totals.items():
        text = text.replace(f"<{name}>", str(value)).replace(f"<{name}:s>", "s" * (value != 1))
    return Outcome(struck, text, total, roll.change if struck else "")


def spread(roll: Roll, unit: Profile | None, options: Collection[str] = ()) -> dict[int, Fraction]:
    """The chance of each total of the first dice, lowest first."""
    count, faces = (roll.dice.count, roll.dice.faces) if roll.dice else (0, 1)
    ways: Counter[int] = Counter()
    for pips, number in _ways(count, faces):
        ways[_total(roll, unit, pips, options)] += number
    return {total: Fraction(number, faces**count) for total, number in ways.items()}


def chance(roll: Roll, unit: Profile | None, options: Collection[str] = ()) -> Fraction:
    """That it strikes."""
    totals = spread(roll, unit, options).items()
    return sum((share for total, share in totals if _strikes(roll, unit, total)), Fraction())


def mean(roll: Roll, unit: Profile | None) -> Fraction:
    return sum((total * share for total, share in spread(roll, unit).items()), Fraction())


@cache
def _ways(count: int, faces: int) -> tuple[tuple[int, int], ...]:
    return tuple(sorted(Counter(map(sum, product(range(1, faces + 1), repeat=count))).items()))


def _checked(dice: Dice, numbers: Sequence[int]) -> Sequence[int]:
    if any(not 1 <= number <= dice.faces for number in numbers):
        raise BadRoll(f"A D{dice.faces} shows 1 to {dice.faces}.")
    return numbers


def _scale(roll: Roll, unit: Profile | None) -> int:
    if unit is None:
        raise BadRoll("This roll needs a unit and its Scale.")
    return roll.knight_scale if unit.knight and roll.knight_scale else unit.scale


def _total(roll: Roll, unit: Profile | None, pips: int, options: Collection[str]) -> int:
    added = roll.add + sum(each.add for each in roll.options if each.slug in options)
    return max(pips + added + (_scale(roll, unit) if roll.adds_scale else 0), roll.least)


def _strikes(roll: Roll, unit: Profile | None, total: int) -> bool:
    match roll.test:
        case "always":
            return True
        case "between":
            return roll.low <= total and (roll.high is None or total <= roll.high)
        case "odd":
            return total % 2 == 1
        case "up-to-scale":
            return total <= _scale(roll, unit)
        case "from-scale":
            return total >= _scale(roll, unit)
        case "over-scale":
            return total > _scale(roll, unit)
