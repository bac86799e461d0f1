"""A unit's tree, arranged for reading: its models with their wargear, stat tables and rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rosters.source.facts import is_stat_line
from rulesdata.army import Detachment, Profile, Rule, Selection

# A profile with a longer value than this, and no short ones, is prose and not a row of figures.
_LONGEST_FIGURE = 24


@dataclass(frozen=True)
class Table:
    kind: str
    columns: tuple[str, ...]
    rows: list[Profile]


@dataclass(frozen=True)
class Card:
    wargear: list[tuple[str, str]]
    """Who or what, and all that it has."""
    tables: list[Table]
    rules: list[Rule]


def unit_card(unit: Selection | None) -> Card:
    if unit is None:
        return Card([], [], [])
    return _card([line for line in _wargear(unit, "") if any(line)], list(unit.walk()))


def detachment_card(detachment: Detachment) -> Card:
    wargear = [(option.name, _listed(option.children)) for option in detachment.options]
    own = Selection(detachment.name, profiles=detachment.profiles, rules=detachment.rules)
    return _card(wargear, [own, *(each for top in detachment.options for each in top.walk())])


def _wargear(holder: Selection, label: str) -> Iterator[tuple[str, str]]:
    models = [child for child in holder.children if child.kind != "upgrade"]
    rest = (label, _listed(child for child in holder.children if child.kind == "upgrade"))
    if label:
        yield rest
    for model in models:
        yield from _wargear(model, f"{model.number}× {model.name}")
    if not label:
        yield rest


def _listed(selections: Iterable[Selection]) -> str:
    counts = Counter[str]()
    for each in selections:
        inner = _listed(each.children)
        counts[f"{each.name} ({inner})" if inner else each.name] += each.number
    return ", ".join(f"{count}× {name}" if count > 1 else name for name, count in counts.items())


def _card(wargear: list[tuple[str, str]], selections: list[Selection]) -> Card:
    rules = [rule for each in selections for rule in each.rules]
    tables: dict[tuple[str, ...], Table] = {}
    profiles = dict.fromkeys(profile for each in selections for profile in each.profiles)
    for profile in sorted(profiles, key=lambda each: not is_stat_line(each)):
        filled = [(name, text) for name, text in profile.characteristics if text]
        if is_stat_line(profile) or sum(len(text) <= _LONGEST_FIGURE for _, text in filled) > 2:
            columns = tuple(name for name, _ in profile.characteristics)
            table = tables.setdefault((profile.kind, *columns), Table(profile.kind, columns, []))
            table.rows.append(profile)
        else:
            parts = (f"{name}: {text}" if len(filled) > 1 else text for name, text in filled)
            rules.append(Rule(profile.name, "\n".join(parts)))
    in_order = sorted(dict.fromkeys(rules), key=lambda rule: rule.name.casefold())
    return Card(wargear, list(tables.values()), in_order)
