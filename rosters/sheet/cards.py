"""What stands on the card of each unit and detachment."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count, groupby

from django.utils.safestring import SafeString

from rosters.sheet.tables import Layout, plain
from rosters.sheet.texts import Entry, Texts, bare_name
from rosters.source.facts import TYPES, rule_value
from rosters.source.wargear import bearers_of, carried, listed, times
from rulesdata.army import Army, Detachment, Profile, Selection, Unit, format_points

BOX = "□"
# Past this, boxes would fill the card, and a figure is easier to keep.
MOST_BOXES = 120


@dataclass(frozen=True)
class Line:
    label: str
    text: str
    aside: str = ""


@dataclass(frozen=True)
class Card:
    number: str
    unit: Unit
    role: str
    boxes_label: str
    boxes: str
    """Empty where there are too many to draw."""
    total: int
    models: list[SafeString]
    weapons: list[SafeString]
    bearers: list[Line]
    facts: list[Line]
    abilities: list[Entry]


@dataclass(frozen=True)
class Section:
    name: str
    points: Decimal
    facts: list[Line]
    tables: list[SafeString]
    cards: list[Card] = field(default_factory=list)


def sections_of(army: Army, texts: Texts) -> list[Section]:
    numbers, said = count(1), set[tuple[str, str]]()
    army_wide = _held_by_every_unit(army)
    sections = []
    for detachment in army.all_detachments():
        options = [each for option in detachment.options for each in option.walk()]
        profiles = dict.fromkeys(detachment.profiles, 0) | carried(options)
        models, weapons = _tables(profiles, texts)
        section = Section(
            name=detachment.name,
            points=sum((unit.points for unit in detachment.units), detachment.option_points),
            facts=list(_detachment_facts(detachment, army, options, texts, said)),
            tables=models + weapons,
            cards=[_card(unit, next(numbers), texts, army_wide) for unit in detachment.units],
        )
        if section.cards or section.facts or section.tables or section.points:
            sections.append(section)
    return sections


def _held_by_every_unit(army: Army) -> set[Profile]:
    """Such as a Legion's Trait. A detachment names these, so that the cards need not."""
    shared = {profile for each in army.all_detachments() for profile in each.profiles}
    for unit in army.units:
        shared &= {profile for each in unit.selections() for profile in each.profiles}
    return shared


def _detachment_facts(
    detachment: Detachment,
    army: Army,
    options: list[Selection],
    texts: Texts,
    said: set[tuple[str, str]],
) -> Iterator[Line]:
    if detachment.catalogue not in ("", army.faction):
        yield Line("Faction", detachment.catalogue)
    for option in detachment.options:
        if option.children:
            yield Line(option.name, listed(option.children))
    if ticked := listed(option for option in detachment.options if not option.children):
        yield Line("Options", ticked)
    if detachment.option_points:
        yield Line("Cost of options", f"{format_points(detachment.option_points)} points")
    holders: list[Detachment | Selection] = [detachment, *options]
    names = [("Rules", rule.name) for holder in holders for rule in holder.rules]
    names += _named([profile for holder in holders for profile in holder.profiles], texts)
    # Files repeat the army's rules and traits on every detachment.
    yield from _gathered(name for name in names if name not in said)
    said.update(names)
    if detachment.notes:
        yield Line("Notes", detachment.notes)


def _card(unit: Unit, number: int, texts: Texts, army_wide: set[Profile]) -> Card:
    selections = list(unit.selections())
    profiles = carried(selections)
    models, weapons = _tables(profiles, texts)
    abilities = texts.on_the_card(unit)
    # A stat line's words, such as its Type, stand by its models where the file says which they are.
    words = {
        profile: ", ".join(_worded(name, text) for name, text in layout.words(profile))
        for profile in profiles
        if (layout := texts.layouts.get(profile)) and layout.of_models
    }
    bearers, placed = [], set[Profile]()
    for bearer, many in bearers_of(unit.selection).items() if unit.selection else ():
        lines = [profile for profile in bearer.profiles if profile in words]
        aside = words[lines[0]] if len(lines) == 1 else ""
        placed.update(lines if aside else ())
        if bearer.wargear or aside or many > 1 or bearer.name != unit.name:
            bearers.append(Line(times(many, bearer.name) or "Unit", bearer.wargear, aside))
    bearers += (
        Line(each.name, "", text) for each, text in words.items() if text and each not in placed
    )

    told = {each.name for each in abilities} | {each.name for each in army_wide}
    told.update(each.name for each in selections if each.kind == "upgrade")
    names = [("Rules", name) for name in _rule_names(unit, selections, texts)]
    names += (pair for pair in _named(profiles, texts) if pair[1] not in told)
    total = sum(unit.wounds) or unit.models
    return Card(
        number=str(number),
        unit=unit,
        role=_role(unit),
        boxes_label=_boxes_label(unit, words),
        boxes=_boxes(unit.wounds or (1,) * total) if total <= MOST_BOXES else "",
        total=total,
        models=models,
        weapons=weapons,
        bearers=bearers,
        facts=[*_gathered(names), *_own_facts(unit, words)],
        abilities=abilities,
    )


def _tables(numbers: dict[Profile, int], texts: Texts) -> tuple[list[SafeString], list[SafeString]]:
    """The tables of models, and those of weapons and the like."""
    rows: dict[Layout, list[tuple[str, Profile]]] = {}
    for profile, number in numbers.items():
        if layout := texts.layouts.get(profile):
            name = profile.name if layout.of_models else times(number, profile.name)
            rows.setdefault(layout, []).append((name, profile))
    # Shooting comes before fighting, on the card as in the turn.
    layouts = sorted(rows, key=lambda layout: "melee" in layout.kind.lower())
    models = [layout.table(rows[layout]) for layout in layouts if layout.of_models]
    return models, [layout.table(rows[layout]) for layout in layouts if not layout.of_models]


def _worded(name: str, text: str) -> str:
    return plain(text) if name in TYPES else f"{name}: {plain(text)}"


def _named(profiles: Iterable[Profile], texts: Texts) -> list[tuple[str, str]]:
    return [(each.kind or "Other", each.name) for each in profiles if each not in texts.layouts]


def _gathered(pairs: Iterable[tuple[str, str]]) -> Iterator[Line]:
    """Each name once: data often gives one thing as a rule, a trait and a reaction."""
    firsts: dict[str, tuple[str, str]] = {}
    for label, name in pairs:
        firsts.setdefault(name.casefold(), (label, name))
    names: dict[str, list[str]] = {}
    for label, name in firsts.values():
        names.setdefault(label, []).append(name)
    return (Line(label, ", ".join(listing)) for label, listing in names.items())


def _rule_names(unit: Unit, selections: list[Selection], texts: Texts) -> Iterator[str]:
    """The rules that the tables do not already name, as a weapon's rules and a model's Type are."""
    typed = {
        name: value
        for name, value in (("Bulky", unit.bulky), ("Line", unit.line))
        if value != (rule_value(unit.selection, name) if unit.selection else None)
    }
    yield from (f"{name} ({value})" for name, value in typed.items() if value is not None)
    models = {each.name for each in selections if each.kind == "model"}
    holders: dict[str, list[Selection]] = {}
    for each in selections:
        tabled = (profile for profile in each.profiles if profile in texts.layouts)
        shown = " ".join(text for profile in tabled for _, text in profile.characteristics)
        for rule in each.rules:
            bare = re.sub(r" (sub-)?type$", "", bare_name(rule.name), flags=re.IGNORECASE)
            if bare not in typed and bare.casefold() not in shown.casefold():
                holders.setdefault(rule.name, []).append(each)
    for name, held_by in holders.items():
        some = {each.name for each in held_by if each.kind == "model"}
        only_some = some < models and all(each.kind == "model" for each in held_by)
        limited = only_some and not any(each is unit.selection for each in held_by)
        yield f"{name} [{', '.join(sorted(some))}]" if limited else name


def _own_facts(unit: Unit, words: dict[Profile, str]) -> Iterator[Line]:
    printed = " ".join(words.values())
    if any(name not in printed for name in (*unit.types, *unit.sub_types)):
        yield Line("Type", unit.type_line)
    keywords = list(unit.keywords)
    if unit.selection and not unit.types:
        # Games without Types keep their keywords as categories.
        keywords += (name for name in unit.selection.categories if name != unit.role)
    if keywords:
        yield Line("Keywords", ", ".join(dict.fromkeys(keywords)))
    if unit.added:
        yield Line("Typed", "in by the player")
    if unit.listed_points is not None:
        yield Line("* Points", f"set by the player; listed at {format_points(unit.listed_points)}")


def _role(unit: Unit) -> str:
    models = f"{unit.models} models" if unit.models > 1 else ""
    return " · ".join(filter(None, (unit.listed_name, unit.role, models)))


def _boxes_label(unit: Unit, stat_lines: Iterable[Profile]) -> str:
    if not unit.wounds:
        return "Models"
    hulls = [bool(line.get("HP") or line.get("Hull Points")) for line in stat_lines]
    return "Hull" if (all(hulls) if hulls else unit.types == ("Vehicle",)) else "Wounds"


def _boxes(wounds: tuple[int, ...]) -> str:
    """A run of boxes for each model. Models with one wound stand in fives, for counting."""
    runs: list[str] = []
    for each, alike in groupby(wounds):
        models = len(list(alike))
        if each == 1:
            runs += ("\u202f".join(BOX * min(5, left)) for left in range(models, 0, -5))
        else:
            runs += [BOX * each] * models
    # WeasyPrint wraps badly at a wide space, so the gap is two ordinary ones.
    return "\u00a0 ".join(runs)
