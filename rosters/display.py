"""A unit's tree, arranged for reading: its models with their wargear, stat tables and rules."""

from dataclasses import dataclass

from rosters.source.facts import is_stat_line
from rosters.source.wargear import bearers_of, listed, times
from rulesdata.army import Detachment, Profile, Rule, Selection

# A profile needs three cells no longer than this to be a table's row. Otherwise it is prose.
_LONGEST_CELL = 24
_LONGEST_STAT = 8
_WORDS = ("Type", "Special Rules", "Traits", "Keywords")


@dataclass(frozen=True)
class Table:
    kind: str
    columns: tuple[str, ...]
    profiles: list[Profile]

    @property
    def rows(self) -> list[tuple[str, list[tuple[str, str, bool]]]]:
        """Each name with its cells: column, text, and whether that column holds words."""
        wordy = {
            column
            for profile in self.profiles
            for column, text in profile.characteristics
            if len(text) > _LONGEST_STAT or column in _WORDS
        }
        return [
            (profile.name, [(key, text, key in wordy) for key, text in profile.characteristics])
            for profile in self.profiles
        ]


@dataclass(frozen=True)
class Card:
    wargear: list[tuple[str, str]]
    """Who or what, and all that it has."""
    tables: list[Table]
    rules: list[Rule]


def unit_card(unit: Selection | None) -> Card:
    if unit is None:
        return Card([], [], [])
    wargear = [(times(count, each.name), each.wargear) for each, count in bearers_of(unit).items()]
    return _card(wargear, list(unit.walk()))


def detachment_card(detachment: Detachment) -> Card:
    wargear = [(option.name, listed(option.children)) for option in detachment.options]
    own = Selection(detachment.name, profiles=detachment.profiles, rules=detachment.rules)
    return _card(wargear, [own, *(each for top in detachment.options for each in top.walk())])


def _card(wargear: list[tuple[str, str]], selections: list[Selection]) -> Card:
    rules = [rule for each in selections for rule in each.rules]
    tables: dict[tuple[str, ...], Table] = {}
    profiles = dict.fromkeys(profile for each in selections for profile in each.profiles)
    for profile in sorted(profiles, key=lambda each: not is_stat_line(each)):
        filled = [(name, text) for name, text in profile.characteristics if text]
        if is_stat_line(profile) or sum(len(text) <= _LONGEST_CELL for _, text in filled) > 2:
            columns = tuple(name for name, _ in profile.characteristics)
            table = tables.setdefault((profile.kind, *columns), Table(profile.kind, columns, []))
            table.profiles.append(profile)
        else:
            parts = (f"{name}: {text}" if len(filled) > 1 else text for name, text in filled)
            rules.append(Rule(profile.name, "\n".join(parts)))
    in_order = sorted(dict.fromkeys(rules), key=lambda rule: rule.name.casefold())
    return Card(wargear, list(tables.values()), in_order)
