"""The steps that most attacks share: hitting, location, penetration and damage."""

from dataclasses import replace
from fractions import Fraction

from rulesdata.dice import chance
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.attack.working import CERTAIN, Attack, Step, signed, together
from rulesdata.fortifications.odds import covers, door_chart_score, location_scores
from rulesdata.fortifications.pack import figure, pack
from rulesdata.fortifications.structures import Location

HIT, PENETRATE = "Hit", "Penetrate"
RULES = {
    kinds.BUILDING: "building",
    kinds.TRENCH: "attacking-trenches",
    kinds.EMPLACEMENT: "attacking-emplacements",
    kinds.CONCEALED: "attacking-concealed-bunkers",
    kinds.RAZORWIRE: "clearing-wire",
}


def rule_of(attack: Attack) -> str:
    return RULES.get(attack.kind, "attacking-fortifications")


def chart_of(attack: Attack) -> str:
    return "structure-damage" if attack.kind in kinds.FORTIFICATIONS else f"{attack.kind}-damage"


def automatic(why: str, rule: str) -> Step:
    return Step(HIT, f"Automatic: {why}.", rule, CERTAIN)


def roll_to_hit(attack: Attack, rule: str, modifier: int = 0, why: str = "") -> Step:
    named = f"{signed(modifier)} To Hit: {why}" if modifier else ""
    step = Step(HIT, "Roll to hit.", rule, asks=("needs",), modifier=named)
    if attack.needs is None:
        return step
    needed = attack.needs - modifier
    if not 2 <= needed <= 6:
        return replace(step, text=f"That needs {needed}+: see the rulebook for such a roll.")
    return replace(step, text=f"Roll {needed}+ on a D6.", chance=chance(needed))


def hit_structure(attack: Attack) -> Step:
    rule = rule_of(attack)
    if attack.weapon == "hand-to-hand":
        if attack.kind == kinds.BUILDING:
            return automatic("the model is in contact", "breaching")
        return Step(HIT, "Attack it as a vehicle. The odds below are for each hit.", rule, CERTAIN)
    if attack.kind == kinds.BUILDING:
        large = automatic(f'it is {figure(rule, "automatic_size")}" square or more', rule)
        step = roll_to_hit(attack, rule) if attack.small else large
        return replace(step, asks=("small", *step.asks))
    if attack.kind == kinds.CONCEALED:
        return roll_to_hit(attack, rule, figure(rule, "to_hit"), "concealed bunker")
    if attack.long_range:
        bonus = figure("attacking-fortifications", "long_range")
        step = roll_to_hit(attack, rule, bonus, "Large Target at Long Range")
    else:
        step = automatic("it is at Short Range", rule)
    return replace(step, asks=("long_range", *step.asks))


def within(reach: int, what: str, rule: str) -> Step:
    text = f'The attacker must be within {reach}" of {what}.'
    return Step("Range", text, rule, asks=("inches",))


def beyond(attack: Attack, reach: int) -> bool:
    return attack.inches is not None and attack.inches > reach


def penetrate(attack: Attack, rule: str, armour: int | None, *, fixed: bool = False) -> Step:
    """`fixed` is for an Armour Value that the rules give."""
    asks = ("penetration",) if fixed else ("penetration", "armour")
    if armour is None:
        text = "The rules give no Armour Value here. Enter it from your own book."
        return Step(PENETRATE, text, rule, asks=asks)
    dice = attack.penetration
    text = f"Roll {dice or 'Armour Penetration'}: {armour} or more penetrates."
    return Step(PENETRATE, text, rule, dice.reaches(armour) if dice else None, asks)


def locate(attack: Attack) -> Step:
    high = attack.part == "high"
    scores = location_scores(high=high)
    bonus = scores[0] - 1
    rule = "stronghold" if attack.kind == kinds.STRONGHOLD else rule_of(attack)
    text = (
        f"Roll D6{f'+{bonus}' if high else ''} on its location chart: {scores[0]} to {scores[-1]}."
    )
    opening = "" if attack.kind == kinds.CONCEALED else " or destroyed door"
    text += f" A Vision Slit{opening} passes the hit to a random model inside."
    if attack.weapon == "blast":
        text += " A blast must hit directly, and damages this one location."
    rows = tuple(
        (f"{each.roll}: {each.name}", Fraction(faces, len(scores)))
        for each in attack.datafax.locations
        if (faces := sum(covers(each.roll, score) for score in scores))
    )
    modifier = f"{signed(bonus)} for location: aiming high" if high else ""
    missing = "" if rows else "hit-location"
    return Step("Location", text, rule, modifier=modifier, rows=rows, missing=missing)


def penetrate_location(attack: Attack) -> Step:
    """Over the datafax's location chart, if it has one and no Armour Value was typed."""
    every, rule = attack.datafax.locations, rule_of(attack)
    struck = [
        next((each for each in every if covers(each.roll, score)), None)
        for score in location_scores(high=attack.part == "high")
    ]
    if any(struck) and (plain := attack.datafax.armour):
        struck = [each or Location("Anywhere else", plain, plain) for each in struck]
    found = [each for each in struck if each]
    if attack.armour is not None or len(found) < len(struck):
        return penetrate(attack, rule, attack.armour or attack.datafax.armour)
    rows: dict[str, Fraction | None] = {}
    chances = []
    for each in found:
        armour = each.rear if attack.rear else each.front
        through = attack.penetration.reaches(armour) if attack.penetration else None
        if "slit" in each.name.casefold():
            rows[f"{each.name}: strikes a model inside"] = through = CERTAIN
        else:
            rows[f"{each.name}: Armour Value {armour}"] = through
        chances.append(through)
    known = together(*chances) is not None
    overall = sum(filter(None, chances), Fraction()) / len(chances) if known else None
    text = f"Roll {attack.penetration or 'Armour Penetration'} against the location struck."
    asks = ("penetration", "armour", "rear")
    return Step(PENETRATE, text, rule, overall, asks, rows=tuple(rows.items()))


def damage(attack: Attack, rule: str, chart: str = "", bonus: int = 0) -> Step:
    """The structure's own chart is read from its datafax, where the player has entered it."""
    own = chart in ("", chart_of(attack))
    rows = attack.datafax.damage_chart if own else ()
    if not chart:
        by_location = attack.kind in kinds.FORTIFICATIONS
        chart = "location-damage" if by_location else chart_of(attack)
    name = "location’s damage table" if chart == "location-damage" else pack().missing[chart].name
    text, read = f"Roll on the {name}.", ""
    if attack.chart_roll is not None:
        score = attack.chart_roll + bonus
        if chart == "door-damage":
            score = door_chart_score(score, interior=attack.part == "interior-door")
        read = next((result for scores, result in rows if covers(scores, score)), "")
        text += f" Your {attack.chart_roll} is read as {score}."
    if read or attack.result:
        text += f" Result{' on your datafax' if read else ''}: {read or attack.result}"
    entered = bool(read or (rows and attack.chart_roll is None))
    return Step(
        "Damage",
        text,
        rule,
        asks=("chart_roll",) if entered else ("chart_roll", "result"),
        modifier=f"{signed(bonus)} on the chart" if bonus else "",
        missing="" if entered else chart,
    )
