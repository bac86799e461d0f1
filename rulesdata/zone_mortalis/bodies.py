"""A unit's models, in groups that are alike in all that Zone Mortalis asks about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rulesdata.army import Selection, Unit


@dataclass(frozen=True)
class Group:
    name: str
    number: int
    bulky: int = 0
    line: int = 0
    sub_types: frozenset[str] = frozenset()
    """In lower case."""
    traits: frozenset[str] = frozenset()


def groups_of(unit: Unit) -> list[Group]:
    """From the unit's tree, except where the player has typed something else over it."""
    found = list(_groups(unit.selection, Group("", 0))) if unit.selection else []
    traits = frozenset(unit.keywords)
    if not found or _differs_in_type(unit, found):
        traits = traits.union(*(_traits(each) for each in unit.selections()))
        found = _retyped(unit, found)
    found = _resized(found, unit.models)
    bulky = unit.bulky or _rated("Bulky", unit.keywords)
    line = unit.line or _rated("Line", unit.keywords)
    if bulky != max(each.bulky for each in found):
        found = [replace(each, bulky=bulky) for each in found]
    if line != max(each.line for each in found):
        found = [replace(each, line=line) for each in found]
    return [replace(each, traits=each.traits | traits) for each in found if each.number]


def lower(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word.strip().casefold() for word in words) - {""}


def _groups(node: Selection, above: Group) -> Iterator[Group]:
    """A rule on a unit, or on wargear that hangs straight under it, holds for each model."""
    inner = [child for child in node.children if _holds_models(child)]
    own = [node, *(each for child in node.children if child not in inner for each in child.walk())]
    rules = [rule.name for each in own for rule in each.rules]
    type_lines = " ".join(profile.get("Type") for profile in node.profiles)
    sub_types = lower(",".join(re.findall(r"\(([^()]*)\)", type_lines)).split(","))
    here = Group(
        node.name,
        node.number,
        max(above.bulky, _rated("Bulky", rules)),
        max(above.line, _rated("Line", rules)),
        sub_types or _categorised(node),
        above.traits.union(*map(_traits, own)),
    )
    # A model with no stat line, holding models that have theirs, is only a heading for them.
    if node.kind == "model" and (node.profiles or not inner):
        yield here
    for child in inner:
        yield from _groups(child, here)


def _holds_models(node: Selection) -> bool:
    return any(each.kind == "model" for each in node.walk())


def _categorised(node: Selection) -> frozenset[str]:
    suffix = " model sub-type"
    return lower(n.removesuffix(suffix) for n in lower(node.categories) if n.endswith(suffix))


def _traits(node: Selection) -> list[str]:
    return [profile.name for profile in node.profiles if profile.kind == "Traits"]


def _rated(rule: str, names: Iterable[str]) -> int:
    matches = (re.match(rf"{rule} ?\((\d\d?)\)", name, re.IGNORECASE) for name in names)
    return max((int(match[1]) for match in matches if match), default=0)


def _differs_in_type(unit: Unit, found: list[Group]) -> bool:
    return lower(unit.sub_types) != {name for each in found for name in each.sub_types}


def _retyped(unit: Unit, found: list[Group]) -> list[Group]:
    """A type line speaks for a whole unit, but only its first model is taken for the Sergeant."""
    sub_types = lower(unit.sub_types)
    first, *rest = found or [Group(unit.name, unit.models)]
    others = [replace(first, number=max(first.number - 1, 0)), *rest]
    return [
        replace(first, number=1, sub_types=sub_types),
        *(replace(each, sub_types=sub_types - {"sergeant"}) for each in others),
    ]


def _resized(found: list[Group], models: int) -> list[Group]:
    """Models are added to the largest group, and taken from the largest first."""
    resized = list(found)
    change = models - sum(each.number for each in found)
    for at in sorted(range(len(found)), key=lambda at: (-found[at].number, -at)):
        step = max(change, -found[at].number)
        resized[at] = replace(found[at], number=found[at].number + step)
        change -= step
    return resized
