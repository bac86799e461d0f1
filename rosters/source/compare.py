"""What differs between two armies, arranged to be read side by side."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from rosters.source.wargear import times
from rulesdata.army import Army, Detachment, Profile, Selection, Unit, format_points


@dataclass(frozen=True)
class Side:
    name: str
    points: Decimal | None = None
    facts: tuple[str, ...] = ()
    """What it has that the other side has otherwise, such as "Role: Troops"."""
    options: tuple[str, ...] = ()
    """The models and wargear that only this side has."""


@dataclass(frozen=True)
class Change:
    """A unit, a detachment or the army's details. One that came or went has a single side."""

    kinds: tuple[str, ...]
    """Of "added", "removed", "renamed", "moved" and "changed"."""
    before: Side | None
    after: Side | None
    unit_id: str = ""

    @property
    def lost(self) -> tuple[str, ...]:
        return self.before.options if self.before else ()

    @property
    def gained(self) -> tuple[str, ...]:
        return self.after.options if self.after else ()

    @property
    def difference(self) -> Decimal:
        old, new = ((side and side.points) or Decimal(0) for side in (self.before, self.after))
        return new - old


@dataclass(frozen=True)
class Comparison:
    points_before: Decimal
    points_after: Decimal
    details: Change | None
    detachments: tuple[Change, ...]
    units: tuple[Change, ...]
    unchanged: tuple[Unit, ...]

    @property
    def difference(self) -> Decimal:
        return self.points_after - self.points_before

    @property
    def changes(self) -> tuple[Change, ...]:
        """Empty if the armies are alike. Their differences add up to the armies'."""
        return (*filter(None, [self.details]), *self.detachments, *self.units)


@dataclass(frozen=True)
class _Thing:
    """All that is compared of one unit, detachment or army."""

    name: str
    facts: dict[str, str]
    points: Decimal | None = None
    place: str = ""
    selections: tuple[Selection, ...] = ()
    texts: tuple[Selection, ...] = ()
    """Whatever holds its profiles and rules."""


def compare(before: Army, after: Army) -> Comparison:
    """Units are matched by id, and detachments by name."""
    units = _changes(_units(before), _units(after))
    detachments = _changes(_detachments(before), _detachments(after))
    return Comparison(
        points_before=before.points,
        points_after=after.points,
        details=_change(_details(before), _details(after)),
        detachments=tuple(detachments.values()),
        units=tuple(
            Change(each.kinds, each.before, each.after, key) for key, each in units.items()
        ),
        unchanged=tuple(unit for unit in after.units if unit.id not in units),
    )


def _details(army: Army) -> _Thing:
    facts = {
        "Faction": army.faction,
        "Allegiance": army.allegiance,
        "Limit": format_points(army.points_limit) if army.points_limit else "",
        "Notes": army.notes,
    }
    return _Thing(army.name, facts)


def _detachments(army: Army) -> dict[str, _Thing]:
    things: dict[str, _Thing] = {}
    for each in army.all_detachments():
        # A typed "Added units" can stand beside a file's; the first is the one with options.
        things.setdefault(each.name, _detachment(each))
    return things


def _detachment(detachment: Detachment) -> _Thing:
    own = Selection("", profiles=detachment.profiles, rules=detachment.rules)
    return _Thing(
        detachment.name,
        {"Faction": detachment.catalogue, "Notes": detachment.notes},
        detachment.option_points or None,
        selections=detachment.options,
        texts=(own, *(each for option in detachment.options for each in option.walk())),
    )


def _units(army: Army) -> dict[str, _Thing]:
    held = ((each.name, unit) for each in army.all_detachments() for unit in each.units)
    return {unit.id: _unit(unit, place) for place, unit in held}


def _unit(unit: Unit, place: str) -> _Thing:
    listed = unit.listed_points
    facts = {
        "Role": unit.role,
        "Models": str(unit.models),
        "Repriced from": "" if listed is None else format_points(listed),
        "Wounds": ", ".join(map(str, dict.fromkeys(unit.wounds))),
        "Type": unit.type_line,
        "Bulky": str(unit.bulky or ""),
        "Line": str(unit.line or ""),
        "Keywords": ", ".join(unit.keywords),
        "Notes": unit.notes,
    }
    inside = unit.selection.children if unit.selection else ()
    return _Thing(unit.name, facts, unit.points, place, inside, tuple(unit.selections()))


def _changes(before: dict[str, _Thing], after: dict[str, _Thing]) -> dict[str, Change]:
    found = {key: _change(before.get(key), after.get(key)) for key in after | before}
    return {key: change for key, change in found.items() if change}


def _change(old: _Thing | None, new: _Thing | None) -> Change | None:
    if old is None or new is None:
        return Change(("added" if new else "removed",), _whole(old), _whole(new))
    before, after = _side(old, new, "Old"), _side(new, old, "New")
    if before == after:
        return None
    is_moved = old.place != new.place
    more = len(before.facts) + len(after.facts) > 2 * is_moved or before.options or after.options
    kinds = {
        "renamed": old.name != new.name,
        "moved": is_moved,
        "changed": more or old.points != new.points,
    }
    return Change(tuple(kind for kind, holds in kinds.items() if holds), before, after)


def _whole(thing: _Thing | None) -> Side | None:
    if thing is None:
        return None
    facts = [f"In {thing.place}"] if thing.place else []
    facts += (f"{key}: {thing.facts[key]}" for key in ("Role", "Models") if thing.facts.get(key))
    return Side(thing.name, thing.points, tuple(facts))


def _side(mine: _Thing, other: _Thing, age: str) -> Side:
    facts = [f"In {mine.place}"] if mine.place != other.place else []
    facts += (f"{key}: {x or 'none'}" for key, x in mine.facts.items() if x != other.facts[key])
    facts += _stats(mine.texts, other.texts, age)
    facts += _rules(mine, other, age)
    surplus = _options(mine.selections) - _options(other.selections)
    options = (
        times(number, name) + (f" ({model})" if model not in ("", mine.name) else "")
        for (model, name), number in surplus.items()
    )
    return Side(mine.name, mine.points, tuple(facts), tuple(options))


def _options(selections: Iterable[Selection], model: str = "") -> Counter[tuple[str, str]]:
    """How many there are of each name, by the model that has it."""
    found = Counter[tuple[str, str]]()
    for each in selections:
        found[model, each.name.removesuffix(" (default)")] += each.number
        found.update(_options(each.children, each.name if each.kind == "model" else model))
    return found


def _profiles(holders: Iterable[Selection]) -> dict[tuple[str, str, str], Profile]:
    return {(by.name, each.kind, each.name): each for by in holders for each in by.profiles}


def _stats(mine: Iterable[Selection], other: Iterable[Selection], age: str) -> Iterable[str]:
    """The differing values of each profile that both sides have."""
    theirs, lines = _profiles(other), []
    for key, profile in _profiles(mine).items():
        values = [
            f"{name} {text or 'none'}" if len(text) <= 60 else f"{age.lower()} wording of {name}"
            for name, text in profile.characteristics
            if key in theirs and text != theirs[key].get(name)
        ]
        if values:
            lines.append(f"{profile.name}: {', '.join(values)}")
    return dict.fromkeys(lines)


def _rules(mine: _Thing, other: _Thing, age: str) -> Iterator[str]:
    """Rules that came or went with an option are left to that option's line."""
    shared = {each.name for each in other.texts}
    theirs = {rule.name: rule.text for each in other.texts for rule in each.rules}
    rules = {rule.name: (rule.text, each.name) for each in mine.texts for rule in each.rules}
    for name, (text, holder) in rules.items():
        if name in theirs and text != theirs[name]:
            yield f"{age} wording of {name}"
        elif name not in theirs and holder in shared:
            yield f"Rule: {name}"
