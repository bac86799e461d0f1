"""What a viewer may see of the defences: every structure and marker, and their own bunkers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from battles.models import Battle
from battles.play.game import LETTERS
from battles.theatres.fortifications.models import Defences, Setup
from battles.visibility import BattleView
from hivewar_site.prepared import Prepared
from rulesdata.army import Army, Detachment
from rulesdata.fortifications.checks import points_to_add
from rulesdata.fortifications.documents import load_concealed, load_structures
from rulesdata.fortifications.structures import Concealed, Structure


@dataclass(frozen=True)
class Plan:
    faction: str = ""
    structures: tuple[Structure, ...] = ()
    concealed: tuple[Concealed, ...] = ()


@dataclass(frozen=True)
class Rows:
    setup: Setup
    plans: dict[str, Plan]
    """By side's letter, secrets included."""


_defences = Prepared(
    lambda battle: Defences.objects.filter(side__battle=battle).values_list(
        "side__letter", "faction", "structures", "concealed"
    )
)


def read_plans(battle: Battle) -> dict[str, Plan]:
    return dict.fromkeys(LETTERS, Plan()) | {
        letter: Plan(faction, load_structures(structures), load_concealed(concealed))
        for letter, faction, structures, concealed in _defences(battle.pk)
    }


def seen_of(rows: Rows, shared: BattleView) -> dict[str, Any]:
    """The brief's own fields."""
    a, b = (rows.plans[letter] for letter in LETTERS)
    known = (rows.plans[side.letter] for side in shared.sides if side.shows_secrets)
    return {
        "factions": (a.faction, b.faction),
        "structures": tuple(sorted(a.structures + b.structures, key=lambda each: each.number)),
        "concealed": tuple(each for plan in known for each in plan.concealed),
        "known": tuple(side.letter for side in shared.sides if side.shows_secrets),
    }


def with_defences(army: Army, structures: Iterable[Structure]) -> Army:
    """Concealed bunkers stay out of this total, which would give their number away."""
    if not (points := points_to_add(structures)):
        return army
    bought = Detachment("Defences", option_points=Decimal(points))
    return replace(army, detachments=(*army.detachments, bought))
