"""Battles for the sheets' tests, the awkward ones above all."""

import datetime
from dataclasses import replace
from decimal import Decimal

from battles.theatres.hive_war.brief import Brief, SideBrief, Target
from rulesdata.army import Army, Detachment, Unit
from rulesdata.hive_war import limits
from rulesdata.hive_war.check import check_loadout
from rulesdata.hive_war.loadout import Loadout, Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches
from rulesdata.problems import breaches

WATCH_URL = "http://192.168.100.200:8000/watch/abcdefghijklmnopqrstuv/"
EVERY_SWITCH = Switches(
    later_assets=True,
    inferno_category="unlimited",
    repeat_stratagems=True,
    repeat_assets=False,
    role_assets="anybody",
    sudden_death_bonus=3,
    collapsed_ruins_score=True,
    effect_wording="appendix",
)


def long_name(start, length):
    return (start + " Wardens of the Ninth Hollow Meridian" * 9)[:length].strip()


def army(name, units, unit_name="Tactical Support Squad"):
    squads = (
        Unit(f"{name[:1]}{n}", f"{unit_name} {n + 1}", "Troops", Decimal(135 + 10 * n))
        for n in range(units)
    )
    return Army(name, detachments=(Detachment("Primary", units=tuple(squads)),))


def _wordiness(choice):
    rulings = pack().briefs(choice.slug, Switches())
    profiles = 70 * len(choice.weapons)
    return len(choice.name + choice.setup + choice.effect + "".join(rulings)) + profiles


def _fill(terms, others):
    """The legal loadout with the most new words for its cost, more or less."""
    loadout = Loadout()

    def is_legal(tried):
        return not breaches(check_loadout(tried, terms))

    assets = sorted(
        pack().assets.values(), key=lambda a: (a.slug in others, -_wordiness(a) / a.cost)
    )
    for asset in assets:
        tried = replace(loadout, assets=(*loadout.assets, Pick(asset.slug, asset.slug)))
        loadout = tried if is_legal(tried) else loadout
    free = [Pick("free", s, free=True) for s in pack().stratagems if limits.free_allowed(s, terms)]
    paid = sorted(pack().stratagems.values(), key=lambda s: (s.slug in others, -_wordiness(s)))
    for pick in [*free, *(Pick(each.slug, each.slug) for each in paid)]:
        tried = replace(loadout, stratagems=(*loadout.stratagems, pick))
        loadout = tried if is_legal(tried) else loadout
    return loadout


def heaviest(mission, density="inferno", switches=EVERY_SWITCH, *, units=45, points=9000):
    """Every name as long as it may be, large armies, and as many different picks as are legal."""
    brief = Brief(
        long_name("Battle", 80),
        mission,
        density,
        points,
        date=datetime.date(2031, 9, 28),
        switches=switches,
        watch_url=WATCH_URL,
    )
    roles = ("defender", "attacker") if pack().missions[mission].has_roles else (None, None)
    sides, others = [], set()
    for letter, role in zip("AB", roles, strict=True):
        name = long_name("Army", 200)
        side = SideBrief(letter, long_name("Player", 60), name, army(name, units), role)
        loadout = _fill(brief.terms(side), others)
        others |= {pick.slug for pick in loadout.picks}
        sides.append(
            replace(
                side,
                assets=loadout.assets,
                stratagems=loadout.stratagems,
                targets=(Target("collapsed-sector", (11,)),),
                committed=True,
            )
        )
    return replace(brief, sides=tuple(sides))


def seen_by(brief, letter):
    return replace(brief, sides=tuple(replace(s, is_own=s.letter == letter) for s in brief.sides))
