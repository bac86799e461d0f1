"""Obscuring, Solid, Hidden and the Benefit of Cover, from facts that a map or a player gives."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesdata.phrases import listed
from rulesdata.terrain_40k.keywords import DENSE, LIGHT, ON_FOOT
from rulesdata.terrain_40k.pack import figure

DETECTION = figure("hidden", "detection")
SOLID_HEIGHT = figure("solid", "height")
BS_PENALTY = figure("benefit-of-cover", "bs")


@dataclass(frozen=True)
class Model:
    keywords: frozenset[str]
    in_area: bool = False
    in_dense_area: bool = False
    shot: bool = False
    """Its unit made a ranged attack in this Player Turn or the last."""

    @property
    def on_foot(self) -> bool:
        return bool(self.keywords & ON_FOOT)

    @property
    def sheltered(self) -> bool:
        return self.on_foot and self.in_area

    @property
    def hidden(self) -> bool:
        return self.on_foot and self.in_dense_area and not self.shot


@dataclass(frozen=True)
class Line:
    """What lies between a watching model and one model of the target."""

    obscured: bool = False
    """Every line crosses an obscuring area that neither model is within."""
    walled: bool = False
    """There is no true line of sight at all."""
    gap: float | None = None
    """The height of the enclosed gap in a Dense feature that sight must pass through."""
    solid_height: float = SOLID_HEIGHT
    detected: bool = True
    """The watcher is within the target's detection range."""
    screened: bool = False
    """Terrain keeps the target from being fully visible."""

    @property
    def solid(self) -> bool:
        return self.gap is not None and self.gap <= self.solid_height

    @property
    def blocked(self) -> bool:
        return self.obscured or self.walled or self.solid


class Reason(NamedTuple):
    rule: str
    """Its slug."""
    applies: bool
    why: str


@dataclass(frozen=True)
class Verdict:
    """One unit looking at another. Models are numbered from 1."""

    seen: tuple[int, ...]
    hidden: tuple[int, ...]
    watchers: tuple[int, ...]
    """The models that see any of the target."""
    cover_against: tuple[int, ...]
    """The watchers whose attacks meet the Benefit of Cover."""
    reasons: tuple[Reason, ...]

    @property
    def visible(self) -> bool:
        return bool(self.seen)

    @property
    def detected(self) -> bool:
        """A Hidden model is seen all the same."""
        return any(model in self.seen for model in self.hidden)

    @property
    def cover(self) -> bool:
        return self.visible and self.cover_against == self.watchers


def is_obscuring(categories: Collection[str]) -> bool:
    return LIGHT in categories or DENSE in categories


def sees(line: Line, model: Model) -> bool:
    return not line.blocked and (line.detected or not model.hidden)


def is_covered(line: Line, model: Model) -> bool:
    return model.sheltered or line.screened or line.blocked


def judge(target: Sequence[Model], lines: Sequence[Sequence[Line]]) -> Verdict:
    """`lines` has a row for each watching model, with a line to each model of the target."""
    rows = {n: list(zip(row, target, strict=True)) for n, row in enumerate(lines, 1)}
    seen = {n for row in rows.values() for n, pair in enumerate(row, 1) if sees(*pair)}
    watchers = tuple(n for n, row in rows.items() if any(sees(*pair) for pair in row))
    bare = {
        watcher: [n for n, pair in enumerate(rows[watcher], 1) if not is_covered(*pair)]
        for watcher in watchers
    }
    every = [line for row in lines for line in row]
    reasons = [_obscuring(every), *_solid(every), _hidden(target, lines)]
    if watchers:
        reasons.append(_cover(target, bare))
    return Verdict(
        seen=tuple(sorted(seen)),
        hidden=tuple(n for n, model in enumerate(target, 1) if model.hidden),
        watchers=watchers,
        cover_against=tuple(watcher for watcher in watchers if not bare[watcher]),
        reasons=tuple(reasons),
    )


def numbered(numbers: Collection[int]) -> str:
    return f"model{'s' * (len(numbers) > 1)} {listed(map(str, sorted(numbers)))}"


def _obscuring(lines: Sequence[Line]) -> Reason:
    cut = sum(line.obscured for line in lines)
    if cut == len(lines):
        why = "Every line of sight crosses an obscuring area that neither model is within."
    elif cut:
        why = (
            f"Obscuring areas cut off {cut} of the {len(lines)} pairs of models, but not the rest."
        )
    else:
        why = "No obscuring area cuts every line. One that either model is within does not count."
    return Reason("obscuring", bool(cut), why)


def _solid(lines: Sequence[Line]) -> Iterator[Reason]:
    if any(line.walled for line in lines):
        yield Reason("terrain-and-visibility", True, "Terrain leaves no true line of sight.")
    line = next((line for line in lines if line.gap is not None), None)
    if line is None:
        yield Reason("solid", False, "No gap in a Dense feature has been entered for this view.")
    elif line.solid:
        why = f'The gap is {line.solid_height:g}" or less above the ground, so it blocks sight.'
        yield Reason("solid", True, why)
    else:
        why = f'The gap is more than {line.solid_height:g}" above the ground, so sight passes.'
        yield Reason("solid", False, why)


def _hidden(target: Sequence[Model], lines: Sequence[Sequence[Line]]) -> Reason:
    hidden = [n for n, model in enumerate(target, 1) if model.hidden]
    if not hidden:
        if not any(model.on_foot for model in target):
            why = "The target is not INFANTRY, BEASTS or SWARM."
        elif not any(model.in_dense_area for model in target):
            why = "The target is not within an area that holds a Dense feature."
        else:
            why = "The target made a ranged attack in this turn or the last."
        return Reason("hidden", False, why)
    who = "The target is" if len(hidden) == len(target) else f"Only {numbered(hidden)}:"
    found = [n for n in hidden if any(row[n - 1].detected for row in lines)]
    if not found:
        reach = "No enemy model is within detection range."
    elif found == hidden:
        reach = "But an enemy model is within detection range."
    else:
        reach = f"An enemy is within the detection range of {numbered(found)} alone."
    why = f"{who} in an area with a Dense feature, with no shots this turn or last. {reach}"
    return Reason("hidden", True, why)


def _cover(target: Sequence[Model], bare: dict[int, list[int]]) -> Reason:
    """`bare` gives, for each watcher, the models that meet neither condition."""
    covered = [watcher for watcher, models in bare.items() if not models]
    if all(model.sheltered for model in target):
        why = "Every model is INFANTRY, BEASTS or SWARM within a terrain area."
    elif len(covered) == len(bare):
        why = "Terrain keeps every model from being fully visible."
        if any(model.sheltered for model in target):
            why = "Each model is either sheltered in a terrain area or not fully visible."
    elif covered:
        why = f"Only against attacks by {numbered(covered)}: the others have a full view."
    else:
        open_ = {n for models in bare.values() for n in models}
        who = "The target" if len(open_) == len(target) else numbered(open_).capitalize()
        verb = "are" if 1 < len(open_) < len(target) else "is"
        why = f"{who} {verb} fully visible, and not INFANTRY, BEASTS or SWARM within an area."
    return Reason("benefit-of-cover", bool(covered), why)
