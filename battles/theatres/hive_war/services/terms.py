"""The terms of a Hive War battle: mission, roles, density, points and rulings."""

import datetime
from dataclasses import dataclass, field, replace

from django.db import transaction

from battles.models import Battle
from battles.services.acting import Act, Actor, acting
from battles.services.sealing import uncommit_both
from battles.services.seats import open_battle
from battles.theatres.hive_war import rolls
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.models import Picks, Setup
from battles.theatres.hive_war.visibility import switches_of
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Stale
from rulesdata.dice import roll_off
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches

THEATRE = "hive-war"
ROLL = "roll"


@dataclass(frozen=True)
class BattleTerms:
    """Mission, density and attacker are each a value, ROLL, or "" for "decide later"."""

    mission: str = ""
    density: str = ""
    attacker: str = ""
    points_limit: int | None = None
    switches: Switches = field(default_factory=Switches)
    name: str = ""
    table: tuple[int, int] = Brief().table
    date: datetime.date | None = None

    @property
    def binding(self) -> tuple[object, ...]:
        """The part that picks are made under, and that the reveal fixes."""
        return (self.mission, self.density, self.attacker, self.points_limit, self.switches)


def terms_of(battle: Battle) -> BattleTerms:
    setup = Setup.objects.get(battle=battle)
    return BattleTerms(
        mission=battle.mission,
        density=setup.density,
        attacker=setup.attacker,
        points_limit=battle.points_limit,
        switches=switches_of(battle),
        name=battle.name,
        table=(battle.table_width, battle.table_depth),
        date=battle.date,
    )


@transaction.atomic
def create_battle(*, host: Player, terms: BattleTerms, mode: str, opponent_name: str = "") -> Actor:
    actor = open_battle(
        host=host, theatre=THEATRE, table=terms.table, mode=mode, opponent_name=opponent_name
    )
    with acting(actor) as act:
        Setup.objects.create(battle=act.battle)
        Picks.objects.bulk_create(Picks(side=side) for side in act.battle.sides.all())
        _apply(act, terms)
    return actor


def change_terms(*, actor: Actor, terms: BattleTerms, seen: int) -> None:
    with acting(actor) as act:
        if seen != act.battle.terms_version:
            raise Stale(
                "The terms changed while you were editing them; the log on the battle's page says "
                "how. Save again to replace them with these."
            )
        _apply(act, terms)


def choose_attacker(*, actor: Actor, attacker: str) -> None:
    """Settle roles that are still open, or roll off for the choice."""
    with acting(actor) as act:
        terms = terms_of(act.battle)
        if terms.attacker not in ("", attacker):
            raise Stale("The roles have just been set. Change the terms if they are wrong.")
        # Both players may tap "Roll off", and the first roll is the one.
        if attacker != ROLL or not Setup.objects.get(battle=act.battle).roll_off_winner:
            _apply(act, replace(terms, attacker=attacker))


def allow_role_assets(*, actor: Actor) -> None:
    with acting(actor) as act:
        terms = terms_of(act.battle)
        switches = terms.switches.model_copy(update={"role_assets": "anybody"})
        _apply(act, replace(terms, switches=switches))


def _apply(act: Act, terms: BattleTerms) -> None:
    battle, before = act.battle, terms_of(act.battle)
    setup = Setup.objects.get(battle=battle)
    if terms.binding != before.binding:
        act.require_sealed()
    changes = _changes(before, terms)
    if changes:
        act.log("terms", f"set {', '.join(changes)}.")
    terms = _rolled(act, terms, before, setup)
    if terms.binding != before.binding and uncommit_both(act):
        act.log("uncommitted", "changed the terms, so both sides commit again. No pick was lost.")
    battle.name, battle.mission, battle.date = terms.name, terms.mission, terms.date
    battle.points_limit, battle.switches = terms.points_limit, terms.switches.model_dump()
    battle.table_width, battle.table_depth = terms.table
    setup.density, setup.attacker = terms.density, terms.attacker
    if terms.attacker:
        setup.roll_off_winner = ""
    setup.save()
    battle.terms_version += 1
    act.changed_openly()


def _rolled(act: Act, terms: BattleTerms, before: BattleTerms, setup: Setup) -> BattleTerms:
    """Make and log the rolls asked for: mission, then roles (a ruling), then density."""
    if terms.mission == ROLL:
        mission, dice = rolls.roll_mission()
        act.log("roll", f"rolled for the mission: {mission.name}.", dice=dice)
        terms = replace(terms, mission=mission.slug)
    if terms.attacker == ROLL and terms.mission and pack().missions[terms.mission].has_roles:
        pairs = roll_off()
        a, b = pairs[-1]
        setup.roll_off_winner = "A" if a > b else "B"
        text = (
            f"rolled off for roles: side {setup.roll_off_winner} wins, {max(a, b)} to {min(a, b)}."
        )
        act.log("roll", text, dice=[die for pair in pairs for die in pair])
        terms = replace(terms, attacker="")
    elif terms.attacker == ROLL:
        terms = replace(terms, attacker=before.attacker)
    if terms.density == ROLL:
        density, dice = rolls.roll_density()
        act.log("roll", f"rolled for the density: {density.name}.", dice=dice)
        terms = replace(terms, density=density.slug)
    return terms


def _changes(before: BattleTerms, after: BattleTerms) -> list[str]:
    missions, densities = pack().missions, pack().densities
    words = {
        "mission": missions[after.mission].name if after.mission in missions else "",
        "density": densities[after.density].name if after.density in densities else "",
        "attacker": after.attacker and f"side {after.attacker}",
        "points_limit": f"{after.points_limit:,}" if after.points_limit else "",
        "table": '{}" × {}"'.format(*after.table),
        "date": f"{after.date.day} {after.date:%B %Y}" if after.date else "",
    }
    changes = [
        f"the {key.replace('_', ' ')} to {text or 'undecided'}"
        for key, text in words.items()
        if getattr(after, key) not in (getattr(before, key), ROLL)
    ]
    if after.name != before.name:
        changes.append(f"the name to “{after.name}”" if after.name else "the name to none")
    old, new = before.switches.model_dump(), after.switches.model_dump()
    switched = {each.switch: each.name for each in pack().rulings.values() if each.switch}
    return changes + [f"the ruling “{switched[key]}” anew" for key in new if new[key] != old[key]]
