"""An effect's odds and particulars in words, for the reference and the sheets."""

from collections.abc import Collection, Iterator
from itertools import combinations

from rulesdata.dice import odds
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.profiles import Profile
from rulesdata.hostile_battlefields.rolls import chance, mean, spread
from rulesdata.hostile_battlefields.schema import Effect, Roll

SAMPLE_SCALES = (6, 8, 10)
"""Where odds depend on Scale and no unit is named."""


def needed(roll: Roll) -> str:
    """The dice and what strikes: "D10: 1-2"."""
    if roll.dice is None:
        return "No roll"
    dice = f"{roll.dice}{f'{roll.add:+}' if roll.add else ''}{' + Scale' * roll.adds_scale}"
    faces = "-".join(dict.fromkeys(map(str, (roll.low, roll.high))))
    strikes = {
        "between": faces if roll.high else f"{roll.low}+",
        "odd": "odd",
        "up-to-scale": "Scale or less",
        "from-scale": "Scale or more",
        "over-scale": "over Scale",
    }
    return f"{dice}: {strikes[roll.test]}" if roll.test in strikes else dice


def odds_for(roll: Roll, unit: Profile | None, options: Collection[str] = ()) -> str:
    """For one unit. Empty where there are no dice."""
    if roll.dice is None:
        return ""
    if roll.test != "always":
        return odds(chance(roll, unit, options))
    totals = spread(roll, unit)
    if len(totals) == 2:
        return ", ".join(f"{odds(share)} for {total}" for total, share in totals.items())
    return f"{min(totals)} to {max(totals)}, {float(mean(roll, unit)):g} on average"


def general_odds(roll: Roll) -> str:
    """For no unit in particular."""
    return "; ".join(_cases(roll))


def _cases(roll: Roll) -> Iterator[str]:
    if roll.adds_scale:
        yield f"{float(mean(roll, Profile(0))):g} + Scale on average"
    elif roll.needs_scale:
        if roll.knight_scale:
            yield f"Knights {odds_for(roll, Profile(roll.knight_scale, knight=True))}"
        yield from (f"Scale {scale}: {odds_for(roll, Profile(scale))}" for scale in SAMPLE_SCALES)
    else:
        yield odds_for(roll, None)
        by_bonus = {
            sum(option.add for option in chosen): [option.slug for option in chosen]
            for size in range(1, len(roll.options) + 1)
            for chosen in combinations(roll.options, size)
        }
        yield from (f"at {add:+}, {odds_for(roll, None, slugs)}" for add, slugs in by_bonus.items())


def thrown_for(effect: Effect) -> list[Roll]:
    """Its rolls that have dice, without one that only repeats in another phase."""
    return list({roll.when: roll for roll in effect.rolls if roll.dice}.values())


def needs_in_words(effect: Effect) -> str:
    return " or ".join(pack().effects[slug].name for slug in effect.needs)
