"""Who carries what: a selection tree as a few lines."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulesdata.army import Profile, Selection


@dataclass(frozen=True)
class Bearer:
    """Some models that are armed alike, or the unit itself."""

    name: str
    profiles: tuple[Profile, ...]
    wargear: str


def bearers_of(unit: Selection) -> Counter[Bearer]:
    """How many there are of each. What the unit holds as a whole comes last, with no name."""
    bearers: Counter[Bearer] = Counter()
    for selection in _bodies(unit):
        if selection is unit and unit.kind != "model":
            continue
        bearer = Bearer(selection.name, selection.profiles, _wargear(selection))
        if selection.kind == "model" or bearer.wargear:
            bearers[bearer] += selection.number
    if unit.kind != "model" and (shared := _wargear(unit)):
        if bearers.total() == 1:
            [only] = bearers
            wargear = ", ".join(filter(None, (only.wargear, shared)))
            return Counter([Bearer(only.name, only.profiles, wargear)])
        bearers[Bearer("", (), shared)] = 1
    return bearers


def listed(selections: Iterable[Selection], *, among: int = 1) -> str:
    """Such as "Bolter, 2× Lascannon", with the numbers that each of `among` models has."""
    numbers: Counter[str] = Counter()
    for each in selections:
        name = each.name.removesuffix(" (default)")
        parts = listed(each.children, among=each.number)
        numbers[f"{name} ({parts})" if parts else name] += each.number
    among = max(among, 1)
    return ", ".join(
        f"{number}× {name} in all" if number % among else times(number // among, name)
        for name, number in numbers.items()
    )


def times(number: int, name: str) -> str:
    return f"{number}×\u00a0{name}" if number > 1 else name


def carried(selections: Iterable[Selection]) -> Counter[Profile]:
    """Every profile, with how many of it were picked as wargear."""
    numbers: Counter[Profile] = Counter()
    for each in selections:
        below = {profile for child in each.children for profile in child.profiles}
        for profile in dict.fromkeys(each.profiles):
            counts = each.kind == "upgrade" and profile not in below
            numbers[profile] += each.number if counts else 0
    return numbers


def _is_body(selection: Selection) -> bool:
    return selection.kind in ("unit", "model") or any(map(_is_body, selection.children))


def _bodies(selection: Selection) -> Iterator[Selection]:
    yield selection
    for child in filter(_is_body, selection.children):
        yield from _bodies(child)


def _wargear(holder: Selection) -> str:
    among = holder.number if holder.kind == "model" else 1
    return listed((child for child in holder.children if not _is_body(child)), among=among)
