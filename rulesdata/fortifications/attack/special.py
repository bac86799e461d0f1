"""The eight special weapons, against a Fortification or a concealed bunker."""

from collections.abc import Callable
from dataclasses import replace

from rulesdata.dice import chance
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.attack import steps
from rulesdata.fortifications.attack.working import CERTAIN, Attack, Step, Working, signed
from rulesdata.fortifications.odds import at_least_one
from rulesdata.fortifications.pack import figure, pack

TOO_HIGH = "A battle tower’s slits cannot be reached from the ground."


def _kiss(attack: Attack, rule: str) -> Working:
    reach = figure(rule, "reach")
    near = steps.within(reach, "a Vision Slit", rule)
    if attack.kind == kinds.TOWER:
        return Working(barred=TOO_HIGH, rule="battle-tower")
    if steps.beyond(attack, reach):
        return Working((near,), barred=f"Too far. {near.text}", rule=rule)
    strike = Step("Strike", "Choose any one model inside.", rule)
    return Working((near, strike, steps.damage(attack, rule, "crew-penetration")))


def _each_inside(attack: Attack, rule: str, first: Step, fate: str, then: str) -> Working:
    needed = figure(rule, "caught")
    each = chance(needed)
    text = f"Roll a D6 for each model inside: on {needed}+ it {fate}. {then}"
    outcomes = [(f"Each model inside {fate}", each)]
    if attack.models and attack.models > 1:
        outcomes += [
            (f"At least one of {attack.models}", at_least_one(each, attack.models)),
            (f"All {attack.models}", each**attack.models),
        ]
    return Working((first, Step("Occupants", text, rule, each, ("models",))), tuple(outcomes))


def _flamers(attack: Attack, rule: str) -> Working:
    hit = steps.automatic("flame washes in through a Vision Slit", rule)
    return _each_inside(attack, rule, hit, "is caught", "There is no indoor blast bonus.")


def _gas(attack: Attack, rule: str) -> Working:
    land = Step("Marker", "The marker must end over the front of the structure.", rule)
    then = f"Follow the {pack().weapons[attack.weapon].name}’s own rules."
    return _each_inside(attack, rule, land, "may be affected", then)


def _graviton(attack: Attack, rule: str) -> Working:
    hit = steps.hit_structure(attack)
    through = Step(steps.PENETRATE, "No roll: it ignores armour.", rule, CERTAIN)
    harm = steps.damage(attack, rule, bonus=figure(rule, "damage"))
    return Working((hit, steps.locate(attack), through, harm), (("Damage roll", hit.chance),))


def _distort(attack: Attack, rule: str) -> Working:
    needed = figure(rule, "caught")
    done = [Step("Template", "The template must end over some part of the structure.", rule)]
    if attack.jammer:
        dice = figure("teleport-jammer", "dice")
        text = f'Roll the Scatter Dice. A hit stands; an arrow moves the blast {dice}D6" that way.'
        done.append(Step("Teleport jammer", text, "teleport-jammer"))
    text = f"Roll one D6: on {needed}+ the structure and all inside are caught, and share one test."
    done.append(Step("Caught", text, rule, chance(needed)))
    return Working(tuple(done), (("Caught, once under the template", chance(needed)),))


def _flash(attack: Attack, rule: str) -> Working:
    if attack.part not in ("slit", "doorway"):
        why = "A flare outside does nothing to those within. Lob it through a slit or a doorway."
        return Working(barred=why, rule=rule)
    lobbed = through_opening(attack)
    if lobbed.barred:
        return lobbed
    near, hit, _ = lobbed.steps
    effect = steps.damage(attack, rule, "flash-effect", figure(rule, "effect"))
    effect = replace(effect, title="Flash", text=f"Everyone inside is caught. {effect.text}")
    return Working((near, hit, effect), (("Everyone inside is caught", hit.chance),))


def _vibrocannon(attack: Attack, rule: str) -> Working:
    if attack.kind in kinds.FORTIFICATIONS:
        through = steps.penetrate(attack, rule, figure(rule, "armour"), fixed=True)
    else:
        through = steps.penetrate(attack, rule, attack.armour or attack.datafax.armour)
    hit = steps.automatic("a Vibrocannon always hits", rule)
    harm = steps.damage(attack, rule, steps.chart_of(attack), figure(rule, "damage"))
    return Working((hit, through, harm), (("Penetrating hit", through.chance),))


def _mole(attack: Attack, rule: str) -> Working:
    trench = attack.kind == kinds.TRENCH
    chart = "mole-trench" if trench else "mole-fortification"
    step = steps.damage(attack, "attacking-trenches" if trench else rule, chart)
    return Working((replace(step, title="Instead of its accuracy chart"),))


def through_opening(attack: Attack) -> Working:
    """A shot or grenade at an occupant, by a Vision Slit or a destroyed door."""
    slit = attack.part == "slit"
    rule = "vision-slits" if slit else "trapdoors"
    opening = "the slit" if slit else "the destroyed door or trapdoor"
    if attack.kind == kinds.CONCEALED:
        rule, opening = steps.rule_of(attack), "the bunker’s front"
    reach = figure(rule, "reach")
    if slit and attack.kind == kinds.TOWER:
        return Working(barred=TOO_HIGH, rule="battle-tower")
    near = steps.within(reach, opening, rule)
    if steps.beyond(attack, reach):
        why = f"Too far. {near.text} From here, shoot the structure and roll for location."
        return Working((near,), barred=why, rule=rule)
    hit = steps.roll_to_hit(attack, rule)
    wound = Step("Wound", "Roll to wound a model inside, as usual.", rule)
    if attack.weapon == "blast":
        wound = replace(wound, rule="blasts-in-buildings", modifier=indoor_blast())
    return Working((near, hit, wound), (("A model inside is hit", hit.chance),))


def indoor_blast() -> str:
    strength, save = (signed(figure("blasts-in-buildings", n)) for n in ("strength", "save"))
    return f"{strength} Strength and {save} Save Modifier if the marker does not fit the space"


SPECIAL: dict[str, Callable[[Attack, str], Working]] = {
    "harlequins-kiss": _kiss,
    "flamers": _flamers,
    "graviton-gun": _graviton,
    "distort-cannon": _distort,
    "gas": _gas,
    "photon-flash": _flash,
    "vibrocannon": _vibrocannon,
    "mole-mortar": _mole,
}
