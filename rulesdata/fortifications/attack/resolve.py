"""Chooses the rule that an attack falls under, and works it through."""

from dataclasses import replace
from itertools import takewhile

from rulesdata.dice import chance
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.attack import steps
from rulesdata.fortifications.attack.special import SPECIAL, indoor_blast, through_opening
from rulesdata.fortifications.attack.working import (
    CERTAIN,
    DOORS,
    PARTS_OF,
    Attack,
    Step,
    Working,
    signed,
    together,
)
from rulesdata.fortifications.pack import figure, pack

THROUGH_MATTER = ("mole-mortar", "graviton-gun", "vibrocannon")
DIGS = ("mole-mortar", "vibrocannon")


def resolve(attack: Attack) -> Working:
    """Raises ValueError for a part that the kind of structure does not have."""
    if attack.part not in PARTS_OF[attack.kind]:
        raise ValueError(f"A {attack.kind} has no {attack.part}.")
    special = pack().weapons[attack.weapon].rule
    if attack.kind == kinds.WRAITH_TOWER and special in THROUGH_MATTER:
        return Working(barred="This weapon has no effect on a wraith tower.", rule=attack.kind)
    if attack.part == "troops":
        return _troops(attack, special)
    if attack.kind == kinds.TRENCH and special not in DIGS:
        why = "Only a Mole Mortar, a Vibrocannon or the Barrage Strategy Card harms a trench."
        return Working(barred=why, rule="attacking-trenches")
    if attack.kind == kinds.RAZORWIRE:
        return _wire(attack, special)
    if special == "graviton-gun" and attack.part in DOORS and attack.kind != kinds.BUILDING:
        return _graviton_at_door(attack, special)
    if special and attack.kind not in (kinds.BUILDING, kinds.EMPLACEMENT):
        return SPECIAL[special](attack, special)
    working = _ordinary(attack)
    return _by_its_own_rules(working) if special else working


def _by_its_own_rules(working: Working) -> Working:
    text = "No special rule covers this target. The weapon’s own rules come before these steps."
    return replace(working, steps=(Step("Weapon", text, "special-weapons"), *working.steps))


def _ordinary(attack: Attack) -> Working:
    if attack.part in DOORS:
        return _door(attack)
    if attack.part in ("slit", "doorway"):
        if attack.weapon == "hand-to-hand":
            return Working(barred="Only a shot or a grenade goes through.", rule="vision-slits")
        return through_opening(attack)
    if attack.part == "port" and attack.weapon != "hand-to-hand":
        why = "Nothing goes through a Firing Port. Hit it by a location roll, or hand-to-hand."
        return Working(barred=why, rule="firing-ports")
    return _structure(attack)


def _structure(attack: Attack) -> Working:
    rule, hit = steps.rule_of(attack), steps.hit_structure(attack)
    done, harm, outcome = [hit], steps.damage(attack, rule), "Penetrating hit"
    if attack.kind == kinds.EMPLACEMENT:
        done.insert(0, Step("Declare", "Say first that the emplacement is the target.", rule))
    if attack.part == "port":
        through = steps.penetrate(attack, "firing-ports", attack.armour)
        harm = steps.damage(attack, rule, "location-damage")
    elif attack.kind in (kinds.BUILDING, kinds.EMPLACEMENT):
        through = steps.penetrate(attack, rule, attack.armour or attack.datafax.armour)
    else:
        done.append(steps.locate(attack))
        through = steps.penetrate_location(attack)
    if attack.kind == kinds.BUILDING and attack.weapon == "hand-to-hand":
        text = "Add the Bonus Penetration Dice that a stationary target and high Strength earn."
        through = replace(through, text=f"{through.text} {text}", missing="bonus-dice")
        text = "The hole is as wide as its base. Only a dreadnought or robot also shoots this turn."
        harm, outcome = Step("Breach", text, "breaching"), "Wall breached"
    return Working((*done, through, harm), ((outcome, together(hit.chance, through.chance)),))


def _door(attack: Attack) -> Working:
    reach = figure("doors", "range")
    rule = {"trapdoor": "trapdoors", "interior-door": "interior-doors"}.get(attack.part, "doors")
    done = [steps.automatic("a door takes no roll to hit or for location", rule)]
    if attack.weapon != "hand-to-hand":
        near = steps.within(reach, "it, with a clear Line of Sight", rule)
        if steps.beyond(attack, reach):
            why = f"Too far. {near.text} From here, shoot the structure instead."
            return Working((near,), barred=why, rule=rule)
        done.insert(0, near)
    if attack.part == "trapdoor":
        done.insert(0, Step("Position", "Be on the roof or in the same section.", rule))
    fixed = attack.part != "door"
    armour = figure(rule, "armour") if fixed else attack.armour or attack.datafax.door_armour
    through = steps.penetrate(attack, rule, armour, fixed=fixed)
    done.append(through)
    outcomes = [("Door blown open", through.chance)]
    if attack.part != "interior-door":
        double = armour * figure("doors", "multiple") if armour else None
        both = attack.penetration.reaches(double) if attack.penetration and double else None
        text = f"{double or 'Twice the Armour Value'} or more also damages the structure."
        done.append(Step("Twice its armour", text, "doors", both))
        outcomes.append(("Structure damaged too", both))
    building = attack.kind == kinds.BUILDING
    done.append(steps.damage(attack, rule, "building-damage" if building else "door-damage"))
    if building:
        done[-1] = replace(done[-1], title="Damage, at twice its armour")
    return Working(tuple(done), tuple(outcomes))


def _graviton_at_door(attack: Attack, rule: str) -> Working:
    shot = _door(attack)
    if shot.barred:
        return shot
    aiming = takewhile(lambda step: step.title != steps.PENETRATE, shot.steps)
    through = Step(steps.PENETRATE, "No roll: it ignores armour.", rule, CERTAIN)
    harm = steps.damage(attack, rule, "door-damage", figure(rule, "damage"))
    return Working((*aiming, through, harm), (("Damage roll", CERTAIN),))


def _wire(attack: Attack, special: str) -> Working:
    rule = "clearing-wire"
    if attack.weapon != "blast":
        why = "Only a weapon with a Blast Marker harms razorwire."
        hint = " If this one has a marker, choose Blast Marker weapon." if special else ""
        return Working(barred=why + hint, rule=rule)
    hit = steps.automatic("the wire fills the marker’s centre hole", rule)
    if attack.off_centre:
        needed = figure(rule, "blast")
        hit = Step(steps.HIT, f"Wire under the marker is hit on {needed}+.", rule, chance(needed))
    through = steps.penetrate(attack, rule, attack.armour or attack.datafax.armour)
    done = (replace(hit, asks=("off_centre",)), through, steps.damage(attack, rule))
    return Working(done, (("Penetrating hit", together(hit.chance, through.chance)),))


def _troops(attack: Attack, special: str) -> Working:
    """Models at a window, on a roof, in a trench or on an emplacement."""
    dug_in = attack.kind in (kinds.TRENCH, kinds.EMPLACEMENT)
    indoors = attack.kind == kinds.BUILDING
    rule = (
        attack.kind
        if dug_in
        else "shooting-from-buildings"
        if indoors
        else "attacking-fortifications"
    )
    if attack.weapon == "hand-to-hand":
        return _charge(attack, rule)
    if special == "gas" and dug_in:
        return Working((Step("Gas", "It gives no protection. Resolve the gas as usual.", rule),))
    cover = figure("attacking-fortifications", "hard_cover")
    hit = steps.roll_to_hit(attack, rule, cover, "Hard Cover")
    wound = Step("Wound", "Roll to wound as usual. The structure is unharmed.", rule)
    if attack.weapon != "blast":
        working = Working((hit, wound), (("A model is hit", hit.chance),))
        return _by_its_own_rules(working) if special else working
    outcomes = [("Marker on target", hit.chance)]
    if indoors:
        text = "If its centre scatters out of sight, draw it back towards the firer until seen."
        blast = Step("Blast", text, "blasts-in-buildings", modifier=indoor_blast())
    elif not dug_in:
        blast = Step("Blast", "Only the models on the roof can be hurt.", rule)
    elif attack.off_centre:
        needed = figure(rule, "blast")
        text = f"It passes overhead: each model under the marker is hit on {needed}+."
        blast = Step("Blast", text, rule, chance(needed), ("off_centre",))
        outcomes.append(("Each model under a marker centred outside is hit", blast.chance))
    else:
        enclosed = attack.kind == kinds.TRENCH
        bonus = f"{signed(figure(rule, 'strength'))} Strength: in the trench" if enclosed else ""
        blast = Step("Blast", "It bursts inside.", rule, asks=("off_centre",), modifier=bonus)
    return Working((hit, blast, wound), tuple(outcomes))


def _charge(attack: Attack, rule: str) -> Working:
    if attack.kind == kinds.BUILDING:
        rule = "fighting-in-buildings"
        penalty = f"{signed(figure(rule, 'weapon_skill'))} Weapon Skill in the first round"
        return Working((Step("Fight", "Through a window or door.", rule, modifier=penalty),))
    text = {
        kinds.TRENCH: "Enter if there is room, or else fight from the edge, on higher ground.",
        kinds.EMPLACEMENT: "Climb the bank and cross the wall, or fight at a defended obstacle.",
    }.get(attack.kind, "Reach the roof, and fight as usual.")
    return Working((Step("Fight", text, rule),))
