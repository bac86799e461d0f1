"""Reads one unit from one line of text, or from one row of a spreadsheet."""

import re
from dataclasses import dataclass
from decimal import Decimal

from rosters.files.limits import MAX_COST
from rosters.source.document import MAX_MODELS, MAX_POINTS
from rulesdata.army_checks import army_rules

_UNIT = r"(?:pts?|points?|point\(s\))\.?"
_AMOUNT = r"(?P<points>\d(?:[\d.,']| (?=\d{3}\b)){0,12})"
_OTHER_COST = r"[^()\[\]]{0,40}"
_NAME = r"(?P<name>.+?)"
_REST = r"(?P<rest>(?:[:,]| ).*)?"
# In order of trust: a number that says "points" beats a last number, which beats a bracketed one.
_PRICED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NAME} ?[(\[](?:{_OTHER_COST}, )?{_AMOUNT} ?{_UNIT}(?:, {_OTHER_COST})?[)\]]{_REST}",
        rf"{_NAME}(?: ?[-–—:=,@…] ?| ){_AMOUNT} ?{_UNIT}{_REST}",
        rf"{_NAME}(?: [-–—] ?|[-–—] | ?[–—:=,@…] ?){_AMOUNT}(?P<rest> \(\D.*\))?",
        rf"{_NAME} ?[(\[]{_AMOUNT}[)\]](?P<rest>:.*)?",
        rf"[(\[]?{_AMOUNT}(?: ?{_UNIT}[)\]]?:? (?:[-–—] )?|[)\]] | [-–—] ){_NAME}",
        # A bare digit is more likely the second squad of that name than its price.
        rf"{_NAME}[ -](?P<points>\d{{2,4}}|\d,\d{{3}})",
    )
]
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<models>\d+) ?(?:× ?|x )(?:x )?{_NAME}",
        rf"(?P<models>\d{{1,2}}) (?=[^\W\d]){_NAME}",
        rf"{_NAME} [(\[]?[x×] ?(?P<models>\d+)[)\]]?",
        rf"{_NAME} [(\[](?P<models>\d+)(?: models?|x)?[)\]]",
    )
]
_EXPORTED = re.compile(
    r"(?!•)(?:(?P<models>[1-9]\d{0,3})× )?(?P<name>[^·]+) · (?:(?P<role>[^·]+) · )?"
    r"(?P<minus>-?)(?P<points>[\d,.]+) pts(?: \((?P<notes>.*)\))?"
)
_COLUMNS = {
    "name": ("name", "unit", "units", "unitname", "entry", "choice", "selection"),
    "points": ("points", "pts", "point", "cost", "price", "pointscost", "costpts", "totalpoints"),
    "models": ("models", "model", "size", "count", "qty", "quantity", "number", "modelcount"),
    "role": ("role", "slot", "battlefieldrole", "category"),
    "detachment": ("detachment", "force"),
}


@dataclass
class Line:
    name: str
    points: Decimal
    models: int | None = None
    role: str = ""
    detachment: str = ""
    notes: str = ""


def amount(text: str, most: int = MAX_POINTS) -> Decimal | None:
    """Reads 1,200 and 12.5 and 12,5. None for the rest, 1.200 too, which could be either."""
    text = re.sub(rf" ?{_UNIT}$", "", text.strip(), flags=re.IGNORECASE).rstrip(".,")
    if re.fullmatch(r"[1-9]\d{0,2}([,' ]\d{3}){1,5}(\.\d\d?)?", text):
        text = re.sub("[,' ]", "", text)
    if not re.fullmatch(r"\d{1,16}([.,]\d\d?)?", text):
        return None
    value = Decimal(text.replace(",", "."))
    return None if value > most else Decimal(f"{value.normalize():f}")


def read_line(text: str) -> Line | None:
    # A row of dots becomes one mark, which the patterns cannot backtrack through.
    text = re.sub(r"[.…]{2,}", "…", text)
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _PRICED)), None)
    if match is None or (points := amount(match["points"])) is None:
        return None
    label, colon, name = match["name"].partition(": ")
    role = army_rules().role_named(label) if colon else ""
    if not role and not (colon and re.fullmatch(r"Char\d+", label)):
        name = match["name"]
    line = _named(name, points)
    if line:
        line.role = role
        line.notes = (match.groupdict().get("rest") or "").strip(" :,-–—")
    return line


def read_exported(text: str) -> Line | None:
    """A unit in Hive War's own layout, where nothing has to be guessed."""
    match = _EXPORTED.fullmatch(text)
    if match is None or (points := amount(match["points"], MAX_COST)) is None:
        return None
    return Line(
        match["name"],
        -points if match["minus"] else points,
        int(match["models"]) if match["models"] else None,
        role=match["role"] or "",
        notes=match["notes"] or "",
    )


def _named(name: str, points: Decimal) -> Line | None:
    name, models = name.strip(" -–—:,.*_"), None
    if counted := next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None):
        count = amount(counted["models"])
        if count is None or not 1 <= count <= MAX_MODELS:
            return None
        name, models = counted["name"].strip(" -–—:,"), int(count)
    return Line(name, points, models) if any(map(str.isalpha, name)) else None


def read_header(cells: list[str]) -> list[str] | None:
    """What each column holds, if this row names at least the unit's and the points'."""
    words = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    header = [next((key for key in _COLUMNS if word in _COLUMNS[key]), "") for word in words]
    header = ["" if key in header[:index] else key for index, key in enumerate(header)]
    return header if {"name", "points"} <= set(header) else None


def read_row(cells: list[str], header: list[str] | None) -> Line | None:
    cells = [" ".join(cell.split()) for cell in cells]
    # A cell past the header's end is most likely a number that its own comma split in two.
    if header and any(cells[len(header) :]):
        return None
    keyed = list(zip(header or _guess_header(cells), cells, strict=False))
    found = dict(keyed)
    points = amount(found.get("points", ""))
    line = None if points is None else _named(found.get("name", ""), points)
    if line is None:
        return None
    if found.get("models"):
        models = amount(found["models"])
        if models is None or models % 1 or not 1 <= models <= MAX_MODELS:
            return None
        line.models = int(models)
    line.role = army_rules().role_named(found.get("role", "")) or found.get("role", "")
    line.detachment = found.get("detachment", "")
    line.notes = ", ".join(cell for key, cell in keyed if cell and not key)
    return line


def _guess_header(cells: list[str]) -> list[str]:
    """The largest number is the price, and another the models; the first words are the name."""
    header = [""] * len(cells)
    numbers = {index: n for index, cell in enumerate(cells) if (n := amount(cell)) is not None}
    words = [index for index, cell in enumerate(cells) if cell and index not in numbers]
    roles = [index for index in words if army_rules().role_named(cells[index])]
    if roles and len(words) > 1:
        header[roles[0]] = "role"
        words.remove(roles[0])
    if words and 1 <= len(numbers) <= 2:
        header[words[0]] = "name"
        largest_first = sorted(numbers, key=numbers.__getitem__, reverse=True)
        for index, key in zip(largest_first, ("points", "models"), strict=False):
            header[index] = key
    return header
