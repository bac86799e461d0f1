"""Army lists as text: our own layout, New Recruit's four, loose lines, and spreadsheet rows."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from rosters.files.limits import MAX_COST, MAX_LINE_LENGTH, MAX_LINES, MAX_TEXT, FileRefused
from rosters.files.lines import Line, amount, read_exported, read_header, read_line, read_row
from rosters.files.unpack import printable
from rosters.source.facts import plain_role
from rulesdata.army_checks import army_rules

_BULLET = re.compile(r"(?:[•◦▪·‣] ?|[-–*.>] |\d{1,3}[.)] )+")
_FACT = re.compile(r"\+? ?(?P<key>[A-Za-z ]{4,20}?) ?: ?(?P<value>.+)")
_FACTS = {
    "faction": ("faction", "faction keyword", "legion"),
    "name": ("name", "list name", "army name", "roster", "army", "list"),
    "allegiance": ("allegiance",),
    "limit": ("limit", "points limit"),
}
_TOTAL = re.compile(r"(grand |army )?total( army)?( points| pts| cost)?|points|sum", re.IGNORECASE)
_SETTINGS = ("configuration", "army configuration", "allegiance", "rite of war")
_CARRIES_ON = re.compile(r"\d+ with |Enhancements?: |[^()]*\(\+ ?\d")
_EXPORTED_START = re.compile(r" *• |── |(Army|Faction|Allegiance): |[^·]+ · ")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


@dataclass
class TextList:
    name: str = ""
    faction: str = ""
    allegiance: str = ""
    limit: Decimal | None = None
    total: Decimal | None = None
    """The list's own figure, if it gives one."""
    units: list[Line] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    """Lines about the whole army, such as its battle size."""
    skipped: list[tuple[int, str]] = field(default_factory=list)
    """Number and text of each line that was not understood."""


def read_text(text: str) -> TextList:
    lines = text.splitlines()
    if len(lines) > MAX_LINES or len(text) > MAX_TEXT:
        raise FileRefused(
            f"The text is too long for an army list: the limits are {MAX_LINES:,} lines and "
            f"{MAX_TEXT:,} characters."
        )
    reader = _Reader()
    for number, line in _records(lines):
        if len(line) > MAX_LINE_LENGTH or not reader.read(line):
            reader.found.skipped.append((number, " ".join(line.split())[:200]))
    return reader.finish()


def _records(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, with a spreadsheet's quoted cell put back together if it spans several."""
    index = 0
    while index < len(lines):
        end = index + 1
        opens = re.search(r'(^|[\t,;])"[^"]*$', lines[index]) and lines[index].count('"') % 2
        if opens and not _EXPORTED_START.match(lines[index]):
            ahead = range(end, min(end + 10, len(lines)))
            end = next((at + 1 for at in ahead if re.search(r'"([\t,;]|$)', lines[at])), end)
        line = printable(_COLOUR_CODE.sub("", " ".join(lines[index:end]))).replace("\u200b", "")
        yield index + 1, unicodedata.normalize("NFC", line)
        index = end


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


class _Reader:
    def __init__(self) -> None:
        self.found = TextList()
        self.role = self.detachment = self.separator = ""
        self.header: list[str] | None = None
        self.unit: Line | None = None
        self.lists_models = self.in_banner = False
        self.first_stands_alone = self.in_export = False

    def read(self, raw: str) -> bool:
        text = " ".join(raw.split())
        if self._exported(text):
            return True
        if not any(map(str.isalnum, text)):
            self.first_stands_alone |= len(self.found.units) == 1
            self.in_banner = text.startswith("+++") != self.in_banner and text.startswith("+")
            return True
        if re.fullmatch(r"sep=.|```\w*", raw.strip(" ")) or self._table_header(raw):
            return True
        if self.header and self.separator in raw:
            return self._add(read_row(_cells(raw, self.separator), self.header))
        return (
            self._fact(text)
            or self._heading(text)
            or self._setting(text)
            or self._unit_or_detail(raw, text)
            or self._title(text)
        )

    def _exported(self, text: str) -> bool:
        """Under one of our own headings, a name or a note is never taken for anything else."""
        if heading := re.fullmatch("── (.+) ──", text):
            self.detachment, self.role, self.unit, self.in_export = heading[1], "", None, True
        elif not self.in_export:
            return False
        elif line := read_exported(text):
            line.detachment = self.detachment
            self.found.units.append(line)
            self.unit = line
        elif not text.startswith("• "):
            return False
        elif self.unit:
            self.unit.notes = f"{self.unit.notes}\n{text[2:]}".strip()
        else:
            self.found.settings.append(text[2:])
        return True

    def _table_header(self, raw: str) -> bool:
        for separator in "\t;|,":
            if separator in raw and (header := read_header(_cells(raw, separator))):
                self.header, self.separator = header, separator
                return True
        return False

    def _fact(self, text: str) -> bool:
        match = _FACT.fullmatch(text)
        key, value = (match["key"].lower(), match["value"]) if match else ("", "")
        fact = next((fact for fact, keys in _FACTS.items() if key in keys), None)
        if fact == "limit":
            self.found.limit = amount(value)
            return self.found.limit is not None
        if fact:
            setattr(self.found, fact, value)
        elif _TOTAL.fullmatch(key) and (total := amount(value, MAX_COST)) is not None:
            self.found.total = total
        elif self.in_banner and text.startswith(("+ ", "& ")):
            self.found.settings.append(text[2:])
        else:
            return False
        return True

    def _heading(self, text: str) -> bool:
        bare = text.strip("#+=*_-: ")
        known = army_rules().role_named(bare) or bare.lower() in _SETTINGS
        marked = re.match(r"#|\++ .* \+|==", text)
        shouted = re.fullmatch("[A-Z][A-Z -]+:?", text) and self.found.settings
        if not (known or marked or shouted):
            return False
        priced = read_line(bare) if marked else None
        name = (priced.name if priced else bare).strip("+: ")
        self.unit = None
        if priced and _TOTAL.fullmatch(name):
            self.found.total = priced.points
        elif "++" in text or re.search(r"\bdetachment\b", name, re.IGNORECASE):
            self.detachment, self.role = name, ""
        elif text.startswith("# ") and not self.found.name and not army_rules().role_named(name):
            self.found.name = name
        else:
            name = plain_role(name)
            self.role = army_rules().role_named(name) or (name.title() if shouted else name)
            self.role = "" if self.role == "Other Datasheets" else self.role
        return True

    def _setting(self, text: str) -> bool:
        if self.role.lower() not in _SETTINGS or re.search(r"\d ?pts[)\]]", text):
            return False
        if limit := re.search(r"(\d[\d,]*) Point limit", text, re.IGNORECASE):
            self.found.limit = amount(limit[1])
        self.found.settings.append(text)
        return True

    def _unit_or_detail(self, raw: str, text: str) -> bool:
        bullet = _BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        is_inner = bool(bullet) or raw[0].isspace()
        # Under "Squad [100 pts]:", a model's own price is part of the squad's.
        is_part = bool(_CARRIES_ON.match(text)) or (is_inner and self.lists_models)
        if not (self.unit and is_part):
            if not self.found.units and self._new_recruit_title(text):
                return True
            if self._add(self._unit_in(raw, text)):
                self.lists_models = bool(re.search(r"\]:|\):$", text)) and not is_inner
                return True
        # A line that ends in a figure was meant as a unit, and must not vanish into the notes.
        if self.unit is None or not (is_part or (is_inner and not re.search(r"\d$", text))):
            return False
        count = re.match(r"(\d{1,2})x ", text)
        if count and self.lists_models and not raw[0].isspace():
            self.unit.models = (self.unit.models or 0) + int(count[1])
        self.unit.notes = f"{self.unit.notes}\n{text}".strip()
        return True

    def _unit_in(self, raw: str, text: str) -> Line | None:
        separators = [each for each in "\t;|" if each in raw.strip()]
        if re.search(r"[^\d\s],[\d\"]", raw) and not re.search(r"\d ?(pts|points)[)\]]", raw):
            separators.append(",")
        rows = (read_row(_cells(raw, separator), None) for separator in separators)
        return next(filter(None, rows), None) or (None if "," in separators else read_line(text))

    def _new_recruit_title(self, text: str) -> bool:
        match = re.fullmatch(r"(.+) - (.+) - \[(.+ ?pts)\]", text, re.IGNORECASE)
        if match:
            self.found.faction, self.found.name = match[1], match[2]
            self.found.total = amount(match[3])
        return bool(match)

    def _add(self, line: Line | None) -> bool:
        if line and _TOTAL.fullmatch(line.name):
            self.found.total = line.points
        elif line:
            line.role = line.role or self.role
            line.detachment = line.detachment or self.detachment
            self.found.units.append(line)
            self.unit = line
        return line is not None

    def _title(self, text: str) -> bool:
        """Words before anything else, with no figure that could be a price, name the army."""
        found = self.found
        if found.name or found.units or found.skipped or self.role or self.header:
            return False
        if re.search(r"\d\W*$|\d ?(pts|points)|[,;|].*[,;|] ?\w", text, re.IGNORECASE):
            return False
        found.name = text.strip(",;|*_ ")
        return True

    def finish(self) -> TextList:
        found = self.found
        if self.in_export:
            return found
        units = found.units = _without_subtotals(found.units)
        # "My army (2,000 points)", set apart above the units that add up to it.
        is_sum = len(units) > 3 and units[0].points == sum(unit.points for unit in units[1:])
        if is_sum and self.first_stands_alone and not found.name:
            title = units.pop(0)
            found.name, found.total = title.name, title.points
        return found


def _without_subtotals(lines: list[Line]) -> list[Line]:
    """A line such as "Troops - 240" is a heading if the lines under it come to just that."""
    kept: list[Line] = []
    under: list[Line] = []
    for line in reversed(lines):
        role = army_rules().role_named(line.name)
        if under and under[-1].role != line.role:
            under = []
        if role and under and line.points == sum(each.points for each in under):
            for each in under:
                each.role = role
            under = []
        else:
            kept.append(line)
            under.append(line)
    return kept[::-1]
