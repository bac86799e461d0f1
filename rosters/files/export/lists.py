"""An army as a short list for a forum or a chat: plain text, or Markdown."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from rosters.source.wargear import bearers_of, listed, times
from rulesdata.army import Army, Detachment, Unit, format_points

_LONGEST_LINE = 1_000
# Marks that act anywhere in a line, the start of a bare link, and marks that act at its start.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&^$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)


@dataclass(frozen=True)
class _Item:
    name: str
    price: str
    details: list[str]
    role: str = ""
    models: int = 1


def write_text(army: Army) -> str:
    """`rosters.files.text` reads this layout back."""
    lines = [f"Army: {army.name}", *(f"{key}: {value}" for key, value in _facts(army))]
    for heading, about, items in _sections(army):
        lines += ["", f"── {heading} ──", *_bulleted(about)]
        for item in items:
            # With its count in front, no name can be taken for a count or a bullet.
            count = f"{item.models}× " if item.models > 1 or not item.name[:1].isalpha() else ""
            words = (each.replace("·", "•") for each in (count + item.name, item.role) if each)
            lines += [" · ".join([*words, item.price]), *_bulleted(item.details)]
    return "\n".join(lines) + "\n"


def write_markdown(army: Army) -> str:
    """Headings, bold and lists only, since chat apps draw no tables."""
    facts = " · ".join(f"{key}: **{_escaped(value)}**" for key, value in _facts(army))
    lines = [f"# {_escaped(army.name)}", "", facts]
    for heading, about, items in _sections(army):
        lines += ["", f"## {_escaped(heading)}", "", *(f"- {_escaped(each)}" for each in about)]
        for item in items:
            rest = " · ".join(filter(None, (item.role, item.price)))
            lines.append(f"- **{_escaped(times(item.models, item.name))}** · {_escaped(rest)}")
            lines += (f"  - {_escaped(each)}" for each in item.details)
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))


def _bulleted(details: list[str]) -> list[str]:
    return [f"  • {part}" for each in details for part in textwrap.wrap(each, _LONGEST_LINE)]


def _facts(army: Army) -> list[tuple[str, str]]:
    facts = {
        "Faction": army.faction,
        "Allegiance": army.allegiance,
        "Total": f"{format_points(army.points)} points",
        "Limit": f"{format_points(army.points_limit)} points" if army.points_limit else "",
    }
    return [(key, value) for key, value in facts.items() if value]


def _sections(army: Army) -> Iterator[tuple[str, list[str], list[_Item]]]:
    for detachment in army.all_detachments():
        about = _lines(*_options(detachment), detachment.notes)
        items = [*map(_unit, detachment.units)]
        if detachment.option_points:
            price = f"{format_points(detachment.option_points)} pts"
            items.insert(0, _Item("Detachment options", price, []))
        if about or items:
            yield detachment.name, about, items
    if army.notes:
        yield "Notes", _lines(army.notes), []


def _options(detachment: Detachment) -> Iterator[str]:
    for option in detachment.options:
        yield _labelled(times(option.number, option.name), listed(option.children))


def _unit(unit: Unit) -> _Item:
    marks = [unit.listed_name, "typed" if unit.origin == "typed" else ""]
    if unit.listed_points is not None:
        marks.append(f"repriced from {format_points(unit.listed_points)}")
    aside = "; ".join(filter(None, marks))
    price = f"{format_points(unit.points)} pts" + (f" ({aside})" if aside else "")
    keywords = _labelled("Keywords", ", ".join(unit.keywords)) if unit.keywords else ""
    details = _lines(*_wargear(unit), keywords, unit.notes)
    return _Item(unit.name, price, details, unit.role, unit.models)


def _wargear(unit: Unit) -> Iterator[str]:
    bearers = bearers_of(unit.selection) if unit.selection else {}
    for bearer, count in bearers.items():
        is_the_unit = len(bearers) == 1 and bearer.name == (unit.listed_name or unit.name)
        yield _labelled("" if is_the_unit else times(count, bearer.name), bearer.wargear)


def _labelled(label: str, text: str) -> str:
    return ": ".join(filter(None, (label, text)))


def _lines(*texts: str) -> list[str]:
    lines = (" ".join(line.split()) for text in texts for line in text.splitlines())
    return list(filter(None, lines))
