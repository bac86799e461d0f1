"""A score that explains each of its points, in any theatre."""

from dataclasses import asdict, dataclass
from typing import Any

from pydantic import TypeAdapter

from hivewar_site.stored import reading, require_format

FORMAT = 1


@dataclass(frozen=True)
class ScoreLine:
    side: str
    turn: int | None
    """None for what is scored when the battle ends."""
    vp: int
    reason: str
    """Such as "Most ruins Occupied, 3 to 1"."""


@dataclass(frozen=True)
class Score:
    lines: tuple[ScoreLine, ...] = ()
    winner: str = ""
    """A, B, "draw" or "abandoned" once the game has decided itself; until then empty."""
    verdict: str = ""
    """Why, in a sentence; or before the end, how a mission without Victory Points stands."""
    missing: str = ""
    """What the game is over but for, such as the count of models that breaks a tie."""
    fallen: tuple[str, ...] = ()
    """The ids of the pieces that collapsed."""

    def total(self, side: str) -> int:
        return sum(line.vp for line in self.lines if line.side == side)

    @property
    def totals(self) -> tuple[int, int]:
        return self.total("A"), self.total("B")


_SCORE = TypeAdapter(Score)


def dump_score(score: Score) -> dict[str, Any]:
    return {"format": FORMAT, **asdict(score)}


def load_score(document: dict[str, Any]) -> Score:
    with reading("score"):
        require_format("score", document["format"], FORMAT)
        kept = {name: document[name] for name in ("lines", "winner", "verdict", "fallen")}
        return _SCORE.validate_python(kept)
