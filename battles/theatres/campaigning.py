"""What a campaign asks of a theatre. The defaults suit a game with no districts and no bonuses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from battles.models import Battle
from battles.table.pieces import Piece

if TYPE_CHECKING:
    from battles.visibility import BattleView

TUNNELS = "tunnels"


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
    standing: tuple[Piece, ...]
    """As the last battle there left them, or else its first map."""
    table: tuple[int, int]


@dataclass(frozen=True)
class Facets:
    """What a confirmed battle is counted under, in words."""

    battle: dict[str, str] = field(default_factory=dict)
    """By label, such as {"Density": "Ash"}."""
    sides: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By label and then by letter, such as {"Stratagem": {"A": ("Booby Traps",), "B": ()}}."""


class Campaigning:
    factions: ClassVar[tuple[str, ...]] = ()
    """Those that a new campaign starts with. With none, its players are each for themselves."""
    takes_preset_limits: ClassVar[bool] = False
    """The presets' points limits suit its game. If not, rounds start with no limit."""
    district_kinds: ClassVar[Mapping[str, str]] = {}
    """Names by slug."""
    tunnel_kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds that run under another district."""
    levels: ClassVar[tuple[str, ...]] = ()
    """The names of its scale of ruin, mildest first. Each battle moves a district one step."""
    has_collapses: ClassVar[bool] = False
    """Whether a battle can leave pieces fallen."""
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

    def prepare(self, battle: Battle, *, attacker: str, level: int | None) -> list[str]:
        """Fill in the theatre's own terms of a new battle, and name those that are now fixed."""
        return []

    def grant(self, battle: Battle) -> None:
        """Act on the bonuses that have just been written onto a battle."""

    def first_map(self, seed: str, level: int) -> tuple[Piece, ...]:
        """Of a district where nobody has fought, on the theatre's usual table."""
        return ()

    def lay_out(self, site: Site, battle: Battle | None = None) -> tuple[Piece, ...]:
        """What stands, with what the level calls for, and then what the battle's mission does."""
        return site.standing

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
        """Once confirmed, by letter and unit's id, where known: survived, fled or destroyed."""
        return {}
