"""A side's units, from its roster or typed, with what Hidden asks of each."""

from dataclasses import dataclass

from battles.theatres.terrain_40k.play.game import Game
from rulesdata.army import Unit
from rulesdata.terrain_40k.keywords import ON_FOOT, OTHER, keywords_in


@dataclass(frozen=True)
class UnitState:
    key: str
    name: str
    keywords: frozenset[str]
    """Empty where the roster does not say what the unit is, as in a text list."""
    shot_now: bool
    shot_before: bool

    @property
    def shot(self) -> bool:
        return self.shot_now or self.shot_before

    @property
    def may_be_on_foot(self) -> bool:
        return not self.keywords or bool(self.keywords & ON_FOOT)


def units_of(game: Game, letter: str, turn: int | None = None) -> list[UnitState]:
    """As they stand in that turn's latest Player Turn; by default, the game's."""
    now = game.now(turn or game.turn)
    army, names = game.army(letter), game.unit_names[letter]
    listed = [(unit.id, names[unit.id], _keywords(unit)) for unit in (army.units if army else ())]
    listed += [
        (key, typed.name, frozenset({typed.keyword}))
        for (side, key), typed in game.typed.items()
        if side == letter
    ]
    recent = (now, game.before(now))
    return [
        UnitState(key, name, keywords, *((when, letter, key) in game.shots for when in recent))
        for key, name, keywords in listed
    ]


def _keywords(unit: Unit) -> frozenset[str]:
    categories = [name for each in unit.selections() for name in each.categories]
    found = keywords_in((*unit.types, *unit.keywords, *categories))
    return found or frozenset({OTHER} if categories or unit.types else ())
