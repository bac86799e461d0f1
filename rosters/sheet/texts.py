"""The wording of rules, wargear and abilities, each printed once."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rosters.sheet.tables import is_blank, layouts_of, plain
from rulesdata.army import Army, Detachment, Profile, Selection, Unit

# A profile with one text needs no word to say which text it is.
UNLABELLED = ("Description", "Summary", "Text")


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    paragraphs: tuple[tuple[str, str], ...]
    """Each with its label, which may be empty."""


class Texts:
    """Decides where each profile goes: in a table, on one unit's card, or at the back."""

    def __init__(self, army: Army) -> None:
        self._holders = list(_holders(army))
        self._profiles = list(
            dict.fromkeys(profile for holder in self._holders for profile in holder.profiles)
        )
        self.layouts = layouts_of(self._profiles)
        users = Counter(
            profile
            for unit in army.units
            for profile in {profile for each in unit.selections() for profile in each.profiles}
        )
        self._on_cards = {
            profile
            for unit in army.units
            for profile in _innate(unit)
            if users[profile] == 1 and profile not in self.layouts
        }

    def on_the_card(self, unit: Unit) -> list[Entry]:
        """The abilities that this unit alone has."""
        own = (_entry(profile) for profile in _innate(unit) if profile in self._on_cards)
        return [entry for entry in own if entry.paragraphs]

    def at_the_back(self, *, with_rules: bool) -> list[Entry]:
        entries = [
            _entry(profile)
            for profile in self._profiles
            if profile not in self.layouts and profile not in self._on_cards
        ]
        if with_rules:
            entries += self._rules()
        # Data often holds one text twice, as a rule and as a profile.
        unique = {(each.name.casefold(), each.paragraphs): each for each in reversed(entries)}
        return sorted((each for each in unique.values() if each.paragraphs), key=_alphabetical)

    def _rules(self) -> Iterator[Entry]:
        """Bulky (2) and Bulky (7) have one text, so they make one entry, Bulky (X)."""
        names: dict[tuple[str, str], set[str]] = {}
        for holder in self._holders:
            for rule in holder.rules:
                names.setdefault((bare_name(rule.name), rule.text), set()).add(rule.name)
        for (bare, text), alike in names.items():
            name = bare if bare in alike else f"{bare} (X)" if len(alike) > 1 else min(alike)
            yield Entry(name, "", tuple(_paragraphs("", text)))


def bare_name(name: str) -> str:
    """Without its value: "Blast" from 'Blast (5") (Frag)'."""
    return name.partition("(")[0].strip() or name


def _holders(army: Army) -> Iterator[Detachment | Selection]:
    for detachment in army.all_detachments():
        yield detachment
        for option in detachment.options:
            yield from option.walk()
        for unit in detachment.units:
            yield from unit.selections()


def _innate(unit: Unit) -> list[Profile]:
    bodies = (each for each in unit.selections() if each.kind in ("unit", "model"))
    return list(dict.fromkeys(profile for each in bodies for profile in each.profiles))


def _entry(profile: Profile) -> Entry:
    paragraphs = (
        paragraph
        for name, text in profile.characteristics
        for paragraph in _paragraphs("" if name in UNLABELLED else name, text)
    )
    return Entry(profile.name, profile.kind, tuple(paragraphs))


def _paragraphs(label: str, text: str) -> Iterator[tuple[str, str]]:
    for line in re.split(r"\s*\n\s*", plain(text).strip()):
        if not is_blank(line):
            yield label, line
            label = ""


def _alphabetical(entry: Entry) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", entry.name.casefold())
    return "".join(char for char in letters if char.isalnum() or char == " ").strip(), entry.kind
