"""Who a name in a file is. Members have positive numbers, and newcomers negative ones."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from battles.campaigns.files.reading.asking import Asker
from battles.campaigns.files.reading.cells import BadCell
from battles.campaigns.files.reading.columns import plain

LONGEST_NAME = 60
MOST_NEWCOMERS = 200


@dataclass
class People:
    names: dict[int, str]
    asker: Asker
    newcomers: list[int] = field(default_factory=list)
    _seen: dict[str, int] = field(default_factory=dict)

    def side(self, where: str, cell: str) -> tuple[int, ...]:
        """One player, or a doubles team written "Ann & Bob"."""
        names = re.split(r" [&+/] | and ", cell)
        if len(names) > 1 and any(_bare(cell) == _bare(name) for name in self.names.values()):
            names = [cell]
        return tuple(self.person(where, name) for name in names if name)

    def person(self, where: str, name: str, *, is_listed: bool = False) -> int:
        """Rows of a list of players are different people, unless they are spelt alike."""
        key = name.casefold()
        if key not in self._seen:
            self._seen[key] = self._find(where, name, is_listed) or self._add(name)
        return self._seen[key]

    def _find(self, where: str, name: str, is_listed: bool) -> int | None:
        names = self.names.items()
        same = [key for key, known in names if known.casefold() == name.casefold()]
        same = same or [key for key, known in names if _bare(known) == _bare(name)]
        if len(same) == 1 and not (is_listed and same[0] < 0):
            return same[0]
        alike = same or [
            key for key, known in names if (key > 0 or not is_listed) and _may_be(name, known)
        ]
        if not alike:
            return None
        options = {_bare(self.names[key]) + f" {max(key, 0)}": key for key in alike}
        labels = {option: self.names[key] for option, key in options.items()}
        text = f"{where}: who is “{name}”?"
        return options.get(self.asker.ask(f"who {name}", text, labels | {"new": "A new player"}))

    def _add(self, name: str) -> int:
        kinds = {unicodedata.category(char) for char in name if char not in "\u200c\u200d"}
        if len(name) > LONGEST_NAME:
            raise BadCell(f"the name “{name[:30]}…” is longer than {LONGEST_NAME} characters.")
        if not _bare(name) or kinds & {"Cc", "Cf", "Cs"} or re.match(r"#[A-Z/0]+[!?A]$", name):
            raise BadCell(f"“{name}” is not a name.")
        if "\ufffd" in name or re.search("Ã[\u00a0-\u00bf]", name):
            raise BadCell(f"the accents of “{name}” were lost when the file was saved.")
        if len(self.newcomers) == MOST_NEWCOMERS:
            raise TooMany(f"One file can add at most {MOST_NEWCOMERS} players.")
        self.newcomers.append(key := -1 - len(self.newcomers))
        self.names[key] = name
        return key


class TooMany(Exception):
    """Reading stops, since no other row can mend it."""


@lru_cache(maxsize=2048)
def _words(name: str) -> tuple[str, ...]:
    return tuple(plain(name).split())


def _bare(name: str) -> str:
    return "".join(_words(name))


def _may_be(one: str, other: str) -> bool:
    """As "Ann", "A. Lee" and "Lee, Ann" may each be Ann Lee."""
    short, long = sorted((_words(one), _words(other)), key=len)
    left = list(long)
    for word in sorted(short, key=len, reverse=True):
        fits = [word] if word in left else [each for each in left if _is_initial(word, each)]
        if not fits:
            return False
        left.remove(fits[0])
    return bool(set(short) & set(long))


def _is_initial(one: str, other: str) -> bool:
    return one[0] == other[0] and one[0].isalpha() and 1 in (len(one), len(other))
