"""Writes to the set-up: the set and its effects, the reactors, and each side's units."""

from collections.abc import Collection
from typing import Any

from battles.services.acting import Actor, acting
from battles.services.terms import ROLL
from battles.theatres.hostile_battlefields.brief import REACTORS, Brief
from battles.theatres.hostile_battlefields.models import Setup
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale
from rulesdata.dice import throw
from rulesdata.hostile_battlefields import rolls
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.wording import needs_in_words
from rulesdata.phrases import counted, listed

MOST_TYPED = 20
"""For each side."""


def choose_set(*, actor: Actor, battlefield: str, seen: str) -> None:
    """With all three of its effects. `seen` is the set that the form was drawn with."""
    with acting(actor) as act:
        act.require_before_play()
        setup = Setup.objects.get(battle=act.battle)
        if battlefield == setup.battlefield:
            return
        if seen != setup.battlefield:
            raise Stale("The battlefield has just been settled. Change it again if it is wrong.")
        sets = list(pack().battlefields.values())
        is_rolled = battlefield == ROLL
        chosen = sets[throw(len(sets)) - 1] if is_rolled else pack().battlefields[battlefield]
        setup.battlefield, setup.reactors = chosen.slug, {}
        setup.effects = [each.slug for each in pack().effects_of(chosen.slug)]
        setup.save()
        act.log("set", f"{'rolled for' if is_rolled else 'chose'} the battlefield: {chosen.name}.")


def use_effects(*, actor: Actor, effects: Collection[str], seen: str) -> None:
    with acting(actor) as act:
        act.require_before_play()
        setup = Setup.objects.get(battle=act.battle)
        if seen != setup.battlefield:
            raise Stale("The battlefield has just changed. Choose among its effects.")
        chosen = [each for each in pack().effects_of(seen) if each.slug in effects]
        if not chosen or len(chosen) < len(set(effects)):
            raise Refused("Tick at least one of this battlefield's effects.")
        for each in pack().unsupported(effects):
            raise Refused(f"{each.name} does nothing without {needs_in_words(each)}.")
        if setup.effects != (slugs := [each.slug for each in chosen]):
            setup.effects = slugs
            setup.save()
            act.log("effects", f"set the effects to {listed(each.name for each in chosen)}.")


def roll_reactors(*, actor: Actor, side: str, die: int | None) -> None:
    """The app rolls only once for a side. A typed die may correct it."""
    with acting(actor) as act:
        act.require_before_play()
        setup = Setup.objects.get(battle=act.battle)
        if REACTORS not in setup.effects:
            raise Stale(f"{pack().effects[REACTORS].name} is not in use in this battle.")
        if die is None and side in setup.reactors:
            return
        roll = pack().rolls[REACTORS]
        dice = (die,) if die else rolls.throw(roll, None)
        setup.reactors[side] = rolls.resolve(roll, None, dice).total
        setup.save()
        reactors = counted(setup.reactors[side], "Auxiliary Plasma Reactor")
        where = " at the table" if die else ""
        act.log("roll", f"rolled{where} for side {side}: {reactors}.", dice=dice)


def save_unit(
    *, actor: Actor, side: str, unit: str, name: str, seen: str = "", **profile: Any
) -> None:
    """A new one if `unit` is empty. Rolls cannot wait on a Scale, so this stays open in play."""
    with acting(actor) as act:
        act.require_unfinished()
        brief: Brief = view_of(act.battle).details
        setup = Setup.objects.get(battle=act.battle)
        engine = brief.engine(unit)
        if unit and engine is None:
            raise Stale("That unit is no longer in the battle.")
        if engine and seen != engine.stamp:
            raise Stale(f"{engine.name} has just been changed. Save again to use your figures.")
        if engine and engine.on_roster:
            name = engine.name
        elif not name:
            raise Refused("Give the unit a name.")
        side = engine.side if engine else side
        others = [each for each in brief.engines if each.side == side and each is not engine]
        if not (engine and engine.on_roster) and name in (each.name for each in others):
            raise Refused(f"Side {side} already has a unit called {name}.")
        if not unit and sum(not each.on_roster for each in others) >= MOST_TYPED:
            raise Refused(f"A side can have at most {MOST_TYPED} typed units.")
        # The battle's version never repeats, so a removed unit's rolls pass to no other.
        setup.units[unit or f"{side}+{act.battle.version:06}"] = {"name": name, **profile}
        setup.save()
        act.log("unit", f"entered {name} for side {side}, at Scale {profile['scale']}.")


def remove_unit(*, actor: Actor, unit: str) -> None:
    """A roster's unit stays, and goes back to the roster's own figures."""
    with acting(actor) as act:
        act.require_before_play()
        setup = Setup.objects.get(battle=act.battle)
        if row := setup.units.pop(unit, None):
            setup.save()
            act.log("unit", f"removed what was typed for {row['name']}.")
