"""Which doors a battle's structures have. Two wall sections that meet have one between them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rulesdata.fortifications.pack import figure
from rulesdata.fortifications.structures import WALL, Structure, joined_pairs


@dataclass(frozen=True)
class Door:
    key: str
    name: str
    structures: tuple[Structure, ...]
    """Two for a shared door."""
    armour: int | None
    """None where the datafax gives none."""

    @property
    def title(self) -> str:
        owners = " and ".join(each.title for each in self.structures)
        if len(self.structures) > 1:
            return f"the door between {owners}"
        return f"{owners} ({self.name.lower()})"


@lru_cache(maxsize=64)
def doors_of(structures: tuple[Structure, ...]) -> dict[str, Door]:
    """By key. The result is shared, and must not be changed."""
    walls = [pair for pair in joined_pairs(structures) if pair[0].kind == pair[1].kind == WALL]
    taken = Counter(wall.id for pair in walls for wall in pair)
    own = (door for each in structures for door in _own(each, taken[each.id]))
    return {door.key: door for door in (*own, *(_shared(*pair) for pair in walls))}


def _shared(one: Structure, other: Structure) -> Door:
    armours = {one.datafax.door_armour, other.datafax.door_armour} - {None}
    # The rules do not say which of two different values holds, so neither is shown.
    armour = armours.pop() if len(armours) == 1 else None
    return Door(f"{one.number}-shared-{other.number}", "Shared door", (one, other), armour)


def _own(structure: Structure, shared: int) -> Iterator[Door]:
    for name, count, armour in (
        ("Door", structure.doors - shared, structure.datafax.door_armour),
        ("Trapdoor", structure.trapdoors, figure("trapdoors", "armour")),
    ):
        for n in range(1, count + 1):
            key = f"{structure.number}-{name.lower()}-{n}"
            yield Door(key, f"{name} {n}" if count > 1 else name, (structure,), armour)
    for n, (one, other) in enumerate(pairwise(structure.parts), 1):
        name = f"Interior door, {one} to {other}".capitalize()
        armour = figure("interior-doors", "armour")
        yield Door(f"{structure.number}-interior-{n}", name, (structure,), armour)
