"""Writes to a Zone Mortalis battle's set-up: its terms, their rolls, and Breacher Charges."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from battles.belonging import belonging_of
from battles.models import Battle
from battles.services.acting import Act, Actor, acting
from battles.services.rolling import roll_d6, roll_off_between_sides
from battles.services.terms import ROLL, Terms, TermsKeeper, shared_terms
from battles.services.waivers import drop_lapsed_waivers
from battles.theatres.zone_mortalis.board.kinds import TABLE
from battles.theatres.zone_mortalis.brief import CHOICE_OF_ZONE
from battles.theatres.zone_mortalis.charges import bought
from battles.theatres.zone_mortalis.models import Setup
from battles.theatres.zone_mortalis.visibility import switches_of
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale
from rulesdata.phrases import counted
from rulesdata.zone_mortalis.army import POINTS_LIMIT, breaching
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.switches import Switches

THEATRE = "zone-mortalis"
ROLLED = ("mission", "configuration", "top_side")
"""The terms that dice can settle, in the order of the steps."""


@dataclass(frozen=True, kw_only=True)
class BattleTerms(Terms):
    configuration: str = ""
    """A slug, ROLL, or "" for the mission's own."""
    top_side: str = ""
    """A side's letter, ROLL, or "" for "decide later"."""
    points_limit: int | None = POINTS_LIMIT
    switches: Switches = field(default_factory=Switches)
    table: tuple[int, int] = TABLE


class Keeper(TermsKeeper[BattleTerms]):
    theatre = THEATRE
    blank = BattleTerms()

    def terms_of(self, battle: Battle) -> BattleTerms:
        setup = Setup.objects.get(battle=battle)
        return BattleTerms(
            **shared_terms(battle),
            configuration=setup.configuration,
            top_side=setup.top_side,
            switches=switches_of(battle),
        )

    def add_rows(self, *battles: Battle) -> None:
        Setup.objects.bulk_create(Setup(battle=each) for each in battles)

    def store(self, battle: Battle, terms: BattleTerms, before: BattleTerms) -> None:
        setup = Setup.objects.get(battle=battle)
        setup.configuration, setup.top_side = terms.configuration, terms.top_side
        if terms.mission != before.mission:
            setup.moved_markers = {}
        setup.save()

    def words(self, terms: BattleTerms) -> dict[str, tuple[str, str]]:
        chosen = pack().configurations.get(terms.configuration)
        return {
            "configuration": ("map", chosen.name if chosen else "the mission's own"),
            "top_side": ("top zone", terms.top_side and f"side {terms.top_side}'s"),
        }

    def switch_names(self) -> dict[str, str]:
        return {each.switch: each.name for each in pack().rulings.values() if each.switch}

    def rolled(self, act: Act, terms: BattleTerms, before: BattleTerms) -> BattleTerms:
        for term in ROLLED:
            if getattr(terms, term) == ROLL:
                terms = _with(terms, term, _roll(act, term))
        return terms


KEEPER = Keeper()


def settle(*, actor: Actor, term: str, choice: str = "", typed: Sequence[int] = ()) -> None:
    """One of ROLLED that is still open: by choice, by the table's dice, or else by the app's."""
    with acting(actor) as act:
        act.require_before_play()
        terms = KEEPER.terms_of(act.battle)
        if settled := getattr(terms, term):
            # Both players may tap "Roll", and the first roll is the one.
            if typed or choice not in ("", settled):
                raise Stale("That has just been settled. Change the terms if it is wrong.")
        elif choice:
            KEEPER.apply(act, _with(terms, term, choice))
        else:
            KEEPER.apply(act, _with(terms, term, _roll(act, term, typed)), is_logged=True)


def set_charges(*, actor: Actor, unit: str, carried: int) -> None:
    """`carried` counts the unit's models with Breacher Charges, the roster's own among them."""
    with acting(actor) as act:
        act.require_before_play()
        army = view_of(act.battle).side(act.side.letter).brought
        buyer = next((each for each in army.units if each.id == unit), None) if army else None
        if buyer is None:
            raise Stale("That unit is no longer in the army.")
        setup = Setup.objects.get(battle=act.battle)
        charges = bought(army, setup.breacher_charges.get(act.side.letter, {}))
        found = breaching(buyer, charges)
        if carried == found.carried:
            return
        if carried < found.on_roster:
            raise Refused("Those Breacher Charges are on the roster. Edit it to remove them.")
        if carried > found.eligible:
            raise Refused(
                f"{buyer.name} has {counted(found.eligible, 'model')} that may take Breacher "
                "Charges: they need the Legiones Astartes Trait, and the Command or Sergeant "
                "Sub-Type."
            )
        setup.breacher_charges[act.side.letter] = bought(army, charges | {unit: carried})
        setup.save()
        act.changed_own_side()
        models = counted(carried, "model") if carried else "no model"
        act.log("charges", f"gave Breacher Charges to {models} of {buyer.name}.")
        drop_lapsed_waivers(act)


def _with(terms: BattleTerms, term: str, value: str) -> BattleTerms:
    return replace(terms, **{term: value})  # type: ignore[arg-type]


def _roll(act: Act, term: str, typed: Sequence[int] = ()) -> str:
    if term == "mission":
        return roll_d6(act, "the mission", pack().mission_for, typed)
    if term == "configuration":
        return roll_d6(act, "the map", pack().configuration_for, typed)
    if chooser := belonging_of(act.battle).sole_holder(CHOICE_OF_ZONE):
        raise Refused(f"The campaign gives side {chooser} the choice of zone, so nobody rolls.")
    return roll_off_between_sides(act, "the top zone", typed)
