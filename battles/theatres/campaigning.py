"""What a campaign asks of a theatre. The defaults suit a game with no districts and no bonuses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from battles.models import Battle
from battles.table.pieces import Piece

if TYPE_CHECKING:
    from battles.visibility import BattleView


class Bonus(NamedTuple):
    name: str
    effect: str
    """A sentence for whoever chooses it, and whoever gets it."""


@dataclass(frozen=True)
class Site:
    """A district as a battle finds it."""

    seed: str
    level: int
    """Its place in `Campaigning.levels`."""
    standing: tuple[Piece, ...] = ()
    """As the last battle there left them; none before the first."""
    table: tuple[int, int] | None = None
    """The size that `standing` was laid on."""


@dataclass(frozen=True)
class Facets:
    """What a confirmed battle is counted under, in words."""

    battle: dict[str, str] = field(default_factory=dict)
    """By label, such as {"Density": "Ash"}."""
    sides: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By label and then by letter, such as {"Stratagem": {"A": ("Booby Traps",), "B": ()}}."""


class Campaigning:
    district_kinds: ClassVar[Mapping[str, str]] = {}
    """Names by slug."""
    tunnel_kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds that run under another district."""
    levels: ClassVar[tuple[str, ...]] = ()
    """The names of its scale of ruin, mildest first. Each battle moves a district one step."""
    bonuses: ClassVar[Mapping[str, Bonus]] = {}
    """Those that an organiser can put on a district, by slug."""
    tunnel_bonus: ClassVar[Bonus | None] = None
    """For the faction that has won the tunnels underneath. Its slug is `TUNNELS`."""

    def bonus(self, slug: str) -> Bonus | None:
        """None for one that means nothing in this theatre."""
        return self.tunnel_bonus if slug == TUNNELS else self.bonuses.get(slug)

    def level_name(self, level: int) -> str:
        """The scale stops at its last step. Empty where there is no scale."""
        return self.levels[min(level, len(self.levels) - 1)] if self.levels else ""

    def prepare(self, battle: Battle, *, attacker: str, level: int | None) -> None:
        """Fill in the theatre's own terms of a new battle, whose bonuses are already on it."""

    def lay_out(self, battle: Battle, site: Site) -> tuple[Piece, ...]:
        """The map for a battle that has been prepared."""
        return site.standing

    def first_map(self, site: Site) -> tuple[Piece, ...]:
        """Of a district where nobody has fought."""
        return ()

    def after(self, pieces: Sequence[Piece], fallen: Collection[str]) -> tuple[Piece, ...]:
        """What a battle leaves, given the ids of the pieces that collapsed."""
        return tuple(pieces)

    def can_fall(self, pieces: Sequence[Piece]) -> dict[str, str]:
        """Titles by id, for a typed result to tick."""
        return {}

    def facets(self, battle_ids: Collection[int]) -> dict[int, Facets]:
        """For those of this theatre's that are confirmed, in a fixed number of queries."""
        return {}

    def fates(self, view: "BattleView") -> dict[str, dict[str, str]]:
        """By letter and unit's id, where the tracker knows: "survived" or "destroyed"."""
        return {}


TUNNELS = "tunnels"
