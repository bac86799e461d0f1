"""What each pick puts on the table, what the map calls it, and who may know where it is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from battles.theatres.hive_war.brief import Marker, SideBrief, Target
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.schema import Asset, Placement, Stratagem

MOMENTS = {
    "terrain": "After step 5",
    "bombardment": "After step 7, openly",
    "secrets": "After step 7, in secret",
    "assets": "Step 9: asset markers",
    "stratagems": "Step 9: stratagem markers",
}
"""When things are placed, in order (a ruling)."""
KEY_BUILDING = "key-building"


def is_secret(pick: Pick) -> bool:
    return choice_of(pick.slug).target in ("secret-ruin", "secret-places")


def roll_keys(picks: Iterable[Pick]) -> dict[str, str]:
    """By pick id, a name for its roll that a pick taken in its place would have too."""
    taken: Counter[str] = Counter()
    keys = {}
    for pick in picks:
        if (placement := choice_of(pick.slug).placement) and placement.die:
            taken[pick.slug] += 1
            keys[pick.id] = f"{pick.slug} {taken[pick.slug]}"
    return keys


@dataclass(frozen=True)
class Siting:
    """One pick that goes somewhere, with all that the viewer knows of where."""

    pick: Pick
    choice: Asset | Stratagem
    placement: Placement
    ordinal: int
    """From 1 among a side's picks of the same thing; 0 for an only one."""
    target: Target
    markers: tuple[Marker, ...]

    @property
    def name(self) -> str:
        name = f"{self.choice.name} {self.ordinal}" if self.ordinal else self.choice.name
        return f"{name} (free)" if self.pick.free else name

    @property
    def is_secret(self) -> bool:
        return is_secret(self.pick) and not self.target.shown

    @property
    def names_ruins(self) -> bool:
        return self.choice.target in ("secret-ruin", "open-ruin", "open-ruins")

    @property
    def has_markers(self) -> bool:
        return bool(self.placement.sites)

    @property
    def count(self) -> int | None:
        """How many markers or ruins it has; None until that has been rolled for."""
        if not self.placement.die:
            return 1
        return self.target.rolled and self.target.rolled + self.placement.plus

    @property
    def most(self) -> int:
        return self.count or self.placement.die + self.placement.plus

    @property
    def noun(self) -> str:
        if self.names_ruins:
            return "ruin"
        return "trap" if self.placement.spacing == "trap" else "marker"

    @property
    def waits_for(self) -> str:
        """What must happen before its markers can go down, as a sentence."""
        if self.count is None:
            return "Roll for how many first."
        if self.has_markers and self.names_ruins and not self.target.shown:
            return "Its marker makes its ruin public, so place it with the button that says so."
        return ""

    @property
    def slots(self) -> range:
        """The indexes of the markers that can be placed now."""
        return range(1, self.most + 1) if self.has_markers and not self.waits_for else range(0)

    @property
    def next_index(self) -> int:
        """That of its first marker still to be placed; 0 if there is none."""
        return next((index for index in self.slots if self.marker(index) is None), 0)

    @property
    def exclusive(self) -> str:
        """Two of a side's picks that share this word should not share a ruin."""
        if isinstance(self.choice, Stratagem):
            return KEY_BUILDING if self.choice.category == KEY_BUILDING else ""
        return self.pick.slug if self.names_ruins else ""

    def code(self, index: int = 0) -> str:
        """With an `index`, that of one of its markers."""
        if index and self.placement.die:
            return f"{self.placement.code}{max(self.ordinal - 1, 0) * self.choice.markers + index}"
        return f"{self.placement.code}{self.ordinal or ''}"

    def marker(self, index: int) -> Marker | None:
        return next((marker for marker in self.markers if marker.index == index), None)


def sitings(side: SideBrief) -> list[Siting]:
    """In the order that they are placed."""
    order = list(MOMENTS)
    return sorted(_sitings(side), key=lambda siting: order.index(siting.placement.when))


def _sitings(side: SideBrief) -> Iterator[Siting]:
    picks, targets = side.loadout.picks, {target.pick: target for target in side.targets}
    alike = Counter(pick.slug for pick in picks)
    seen: Counter[str] = Counter()
    for pick in picks:
        choice = choice_of(pick.slug)
        seen[pick.slug] += 1
        if choice.placement:
            yield Siting(
                pick,
                choice,
                choice.placement,
                ordinal=seen[pick.slug] if alike[pick.slug] > 1 else 0,
                target=targets.get(pick.id, Target(pick.id)),
                markers=tuple(marker for marker in side.markers if marker.pick == pick.id),
            )
