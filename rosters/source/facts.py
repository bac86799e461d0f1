"""What a unit's tree says of its models: how many, how tough, and of what type."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from rosters.source.document import MAX_MODELS
from rulesdata.army import Profile, Selection

WOUNDS = ("W", "HP", "Wounds", "Hull Points", "Health")
TYPES = ("Type", "Unit Type")

Body = tuple[int, Profile | None]
"""A number of like models, and their stat line."""


def plain_role(category: str) -> str:
    """A restricted slot, such as "Support - Rapier Only", is still of its role."""
    return re.split(" [-–—] ", category)[0].rstrip(": ")


def is_stat_line(profile: Profile) -> bool:
    return any(name in WOUNDS for name, _ in profile.characteristics)


def bodies(unit: Selection) -> list[Body]:
    return list(_bodies(unit, [])) or [(1, None)]


def _bodies(node: Selection, inherited: list[Profile]) -> Iterator[Body]:
    # Games differ: the stat line may be on the model, on its unit, or on a mere upgrade.
    own = _stat_lines([node])
    children: Iterable[Selection] = node.children
    if node.kind == "model":
        children = [child for child in children if _holds_models(child)]
    inner = [body for child in children for body in _bodies(child, own or inherited)]
    if node.kind == "model" and (own or not inner):
        yield node.number, _closest(node.name, own or inherited or _stat_lines(node.walk()))
    elif own and not inner:
        yield node.number, _closest(node.name, own)
    yield from inner


def _holds_models(node: Selection) -> bool:
    return any(each.kind in ("unit", "model") for each in node.walk())


def _stat_lines(nodes: Iterable[Selection]) -> list[Profile]:
    return [profile for node in nodes for profile in node.profiles if is_stat_line(profile)]


def _closest(name: str, lines: list[Profile]) -> Profile | None:
    if len(lines) < 2:
        return lines[0] if lines else None
    # Comparing is quadratic, and no real unit has more stat lines or longer names than this.
    return max(lines[:12], key=lambda line: SequenceMatcher(a=name[:60], b=line.name[:60]).ratio())


def _first(profile: Profile | None, names: tuple[str, ...]) -> str:
    return next(filter(None, map(profile.get, names)), "") if profile else ""


def wounds_of(found: list[Body]) -> tuple[int, ...]:
    values = [(count, _first(profile, WOUNDS)) for count, profile in found if count]
    known = all(re.fullmatch(r"[1-9]\d?", text) for _, text in values)
    if not known or sum(count for count, _ in values) > MAX_MODELS:
        return ()
    return tuple(int(text) for count, text in values for _ in range(count))


def types_of(unit: Selection, found: list[Body]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    types, sub_types = split_type_line(", ".join(_first(profile, TYPES) for _, profile in found))
    if types:
        return types, sub_types
    names = [name for each in unit.walk() for name in each.categories]
    return _ending(names, " model type"), _ending(names, " model sub-type")


def _ending(names: list[str], suffix: str) -> tuple[str, ...]:
    return unique(name[: -len(suffix)] for name in names if name.lower().endswith(suffix))


def split_type_line(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Types and Sub-Types from "Infantry (Sergeant, Heavy)"."""
    inside = ",".join(re.findall(r"\(([^()]*)\)", text))
    outside = re.sub(r"\([^()]*\)", ",", text)
    return unique(outside.split(",")), unique(inside.split(","))


def unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (word.strip() for word in words))))


def rule_value(unit: Selection, name: str) -> int | None:
    """The highest X of a rule such as "Bulky (X)", on the unit or on any of its models."""
    pattern = re.compile(rf"{name} ?\((\d\d?)\)", re.IGNORECASE)
    matches = (pattern.match(rule.name) for each in unit.walk() for rule in each.rules)
    return max((int(match[1]) for match in matches if match), default=None)
