"""The terms of a Hive War battle: mission, roles, density, points and rulings."""

from dataclasses import dataclass, field, replace

from battles.belonging import belonging_of
from battles.models import Battle, Side
from battles.services.acting import Act, Actor, acting
from battles.services.rolling import roll_off_between_sides
from battles.services.terms import ROLL, Terms, TermsKeeper, shared_terms
from battles.theatres.hive_war import rolls
from battles.theatres.hive_war.bonuses import CHOICE_OF_ROLE
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.models import Picks, Setup
from battles.theatres.hive_war.visibility import switches_of
from hivewar_site.writes import Stale
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches

THEATRE = "hive-war"


@dataclass(frozen=True, kw_only=True)
class BattleTerms(Terms):
    """Density and attacker are each a value, ROLL, or "" for "decide later"."""

    density: str = ""
    attacker: str = ""
    switches: Switches = field(default_factory=Switches)
    table: tuple[int, int] = Brief().table


class Keeper(TermsKeeper[BattleTerms]):
    theatre = THEATRE
    blank = BattleTerms()

    def terms_of(self, battle: Battle) -> BattleTerms:
        setup = Setup.objects.get(battle=battle)
        return BattleTerms(
            **shared_terms(battle),
            density=setup.density,
            attacker=setup.attacker,
            switches=switches_of(battle),
        )

    def add_rows(self, *battles: Battle) -> None:
        Setup.objects.bulk_create(Setup(battle=each) for each in battles)
        sides = Side.objects.filter(battle__in=battles)
        Picks.objects.bulk_create(Picks(side=side) for side in sides)

    def store(self, battle: Battle, terms: BattleTerms, before: BattleTerms) -> None:
        setup = Setup.objects.get(battle=battle)
        setup.density, setup.attacker = terms.density, terms.attacker
        if terms.attacker:
            setup.roll_off_winner = ""
        setup.save()

    def words(self, terms: BattleTerms) -> dict[str, tuple[str, str]]:
        density = pack().densities.get(terms.density)
        return {
            "density": ("density", density.name if density else ""),
            "attacker": ("attacker", terms.attacker and f"side {terms.attacker}"),
        }

    def switch_names(self) -> dict[str, str]:
        return {each.switch: each.name for each in pack().rulings.values() if each.switch}

    def rolled(self, act: Act, terms: BattleTerms, before: BattleTerms) -> BattleTerms:
        """The mission, then roles (a ruling), then density."""
        if terms.mission == ROLL:
            mission, dice = rolls.roll_mission()
            act.log("roll", f"rolled for the mission: {mission.name}.", dice=dice)
            terms = replace(terms, mission=mission.slug)
        if terms.attacker == ROLL and terms.mission and pack().missions[terms.mission].has_roles:
            chooser = belonging_of(act.battle).sole_holder(CHOICE_OF_ROLE)
            winner = chooser or roll_off_between_sides(act, "roles")
            Setup.objects.filter(battle=act.battle).update(roll_off_winner=winner)
            terms = replace(terms, attacker="")
        elif terms.attacker == ROLL:
            terms = replace(terms, attacker=before.attacker)
        if terms.density == ROLL:
            density, dice = rolls.roll_density()
            act.log("roll", f"rolled for the density: {density.name}.", dice=dice)
            terms = replace(terms, density=density.slug)
        return terms


KEEPER = Keeper()


def choose_attacker(*, actor: Actor, attacker: str) -> None:
    """Settle roles that are still open, or roll off for the choice."""
    with acting(actor) as act:
        terms = KEEPER.terms_of(act.battle)
        if terms.attacker not in ("", attacker):
            raise Stale("The roles have just been set. Change the terms if they are wrong.")
        # Both players may tap "Roll off", and the first roll is the one.
        if attacker != ROLL or not Setup.objects.get(battle=act.battle).roll_off_winner:
            KEEPER.apply(act, replace(terms, attacker=attacker))


def allow_role_assets(*, actor: Actor) -> None:
    with acting(actor) as act:
        terms = KEEPER.terms_of(act.battle)
        switches = terms.switches.model_copy(update={"role_assets": "anybody"})
        KEEPER.apply(act, replace(terms, switches=switches))
