"""What Zone Mortalis makes of an army: its limit, its Breacher Charges and where each unit fits."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Protocol

from rulesdata.army import Army, Detachment, Unit
from rulesdata.army_checks import army_rules, check_roster, other_game
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem, Severity
from rulesdata.zone_mortalis.bodies import groups_of, lower
from rulesdata.zone_mortalis.control import tactical_strength
from rulesdata.zone_mortalis.pack import figure, pack
from rulesdata.zone_mortalis.sections import Section

Charges = Mapping[str, int]
"""By unit id, how many models carry Breacher Charges. Those on the roster are among them."""

POINTS_LIMIT = pack().steps["select-armies"].figures["points_limit"]
CANNOT_CONTROL = ("Vehicle", "Cavalry", "Automata")
BREACHERS = frozenset({"command", "sergeant"})


@dataclass(frozen=True)
class Breaching:
    """A unit's Breacher Charges, in models."""

    eligible: int
    on_roster: int
    """Those that the roster already lists, and so has paid for."""
    carried: int

    @property
    def points(self) -> int:
        """What they add to the roster's total."""
        return (self.carried - self.on_roster) * figure("breacher-charges", "points")


def breaching(unit: Unit, charges: Charges | None = None) -> Breaching:
    eligible = sum(
        group.number
        for group in groups_of(unit)
        if group.sub_types & BREACHERS and any(map(army_rules().is_legion, group.traits))
    )
    on_roster = sum(each.number for each in unit.selections() if _is_charge(each.name))
    on_roster = on_roster or int(any(map(_is_charge, unit.keywords)))
    return Breaching(eligible, on_roster, max((charges or {}).get(unit.id, 0), on_roster))


def _is_charge(name: str) -> bool:
    """A selection that the player renamed keeps the game's name in brackets."""
    return name.casefold().rstrip("s)").rpartition("(")[2] == "breacher charge"


def charge_points(army: Army, charges: Charges | None) -> int:
    return sum(breaching(unit, charges).points for unit in army.units)


def is_flyer(unit: Unit) -> bool:
    return "flyer" in lower((*unit.types, *unit.sub_types, *unit.keywords))


def has_deep_strike(unit: Unit) -> bool:
    rules = (rule.name for each in unit.selections() for rule in each.rules)
    return "deep strike" in lower((*rules, *unit.keywords))


def check_army(
    army: Army | None, points_limit: int | None = None, charges: Charges | None = None
) -> list[Problem]:
    """A side that gave only a name has nothing to check. With no limit, the printed one holds."""
    if army is None:
        return []
    return [
        *_check_cost(army, points_limit or POINTS_LIMIT, charge_points(army, charges)),
        *_check_charges(army, charges),
        *_check_arrivals(army),
        *other_game(army, pack().name, "Advice on Bulky models, control and Breacher Charges"),
    ]


def _check_cost(army: Army, points_limit: int, extra: int) -> Iterator[Problem]:
    bought = Detachment("Breacher Charges", option_points=Decimal(extra))
    armed = replace(army, detachments=(*army.detachments, bought))
    for problem in check_roster(armed, points_limit):
        if extra and problem.code == "points-limit":
            note = f"Breacher Charges add {extra:,} points to the roster's own total."
            yield replace(problem, message=f"{problem.message} {note}")
        else:
            yield problem


def _check_charges(army: Army, charges: Charges | None) -> Iterator[Problem]:
    for unit in army.units:
        found = breaching(unit, charges)
        allowed = max(found.eligible, found.on_roster)
        if found.carried > allowed:
            message = (
                f"{unit.name} has Breacher Charges on {counted(found.carried, 'model')}, but "
                f"{f'only {allowed}' if allowed else 'none'} may take them. They need the Legiones "
                "Astartes Trait and the Command or Sergeant Sub-Type. Drop the extra charges, or "
                "add what is missing to the unit's type and keywords."
            )
            yield Problem("breacher-charges", Severity.BREACH, message, unit.id)


def _check_arrivals(army: Army) -> Iterator[Problem]:
    for unit in filter(is_flyer, army.units):
        message = (
            f"{unit.name} is a Flyer, so under No Fly Zone it never deploys. By a ruling it still "
            "costs its points. Swap it for a unit that can fight here."
        )
        yield Problem("flyer", Severity.WARNING, message, unit.id)
    if names := [unit.name for unit in army.units if has_deep_strike(unit) and not is_flyer(unit)]:
        message = (
            f"Under Impenetrable Area, {listed(names, most=4)} cannot use Deep Strike. "
            "Deploy as usual, or come on from ordinary Reserves."
        )
        yield Problem("deep-strike", Severity.WARNING, message, "impenetrable-area")


class Door(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def rating(self) -> int:
        """The X of its Doorway (X); 0 while not entered."""


@dataclass(frozen=True)
class Survey:
    """How a unit fits a board. Sections and doors are given by number."""

    bulky: int
    """Of its bulkiest model; 0 if none is Bulky."""
    bulkiest: tuple[str, ...]
    """Those models' names, where the rest of the unit is smaller."""
    barred_sections: tuple[int, ...]
    barred_doors: tuple[int, ...]
    unrated_doors: tuple[int, ...]
    """Doors that might stop it, but whose X has not been entered."""
    door_penalty: int
    """The Movement that its Bulky models lose in a door that they can pass."""
    why_not: str
    """Why it can never control a marker, as a clause; empty if it can."""
    type_known: bool
    """If not, the roster cannot show whether its Type bars it from control."""
    strength: int
    """Its Tactical Strength with every model in range."""
    flyer: bool

    @property
    def can_control(self) -> bool:
        return not self.why_not


def bars(x: int | None, bulky: int) -> bool:
    """Whether Confined Space (X) or Doorway (X) stops a model."""
    return 0 < (x or 0) <= bulky


def survey(unit: Unit, sections: Iterable[Section] = (), doors: Iterable[Door] = ()) -> Survey:
    groups = groups_of(unit)
    bulky = max((group.bulky for group in groups), default=0)
    bulkiest = [group.name for group in groups if group.bulky == bulky]
    ratings = sorted((door.number, door.rating) for door in doors)
    return Survey(
        bulky=bulky,
        bulkiest=tuple(dict.fromkeys(bulkiest)) if len(bulkiest) < len(groups) else (),
        barred_sections=tuple(each.number for each in sections if bars(each.confined, bulky)),
        barred_doors=tuple(number for number, x in ratings if bars(x, bulky)),
        unrated_doors=tuple(number for number, x in ratings if bulky and not x),
        door_penalty=figure("doorway-x", "slowed") if bulky else 0,
        why_not=_why_no_control(unit),
        type_known=bool(unit.types),
        strength=tactical_strength((each.number, each.line, each.bulky) for each in groups),
        flyer=is_flyer(unit),
    )


def _why_no_control(unit: Unit) -> str:
    if is_flyer(unit):
        return "a Flyer never deploys"
    types = lower((*unit.types, *unit.keywords))
    barred = [name for name in CANNOT_CONTROL if name.casefold() in types]
    return f"it has the {listed(barred)} Type{'s' * (len(barred) > 1)}" if barred else ""
