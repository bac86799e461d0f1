"""The picks in play, and the state of each after any turn."""

from dataclasses import dataclass, replace
from typing import Any

from battles.log import DoesNotApply
from battles.play.game import LETTERS, Letter
from battles.theatres.hive_war.brief import Brief, Marker, Target
from battles.theatres.hive_war.play.game import LAST_TURN, Game
from battles.theatres.hive_war.play.pick_state import PickState
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Stratagem

UNTOUCHED = PickState()
NAMES_RUINS = ("secret-ruin", "open-ruin", "open-ruins")


@dataclass(frozen=True, slots=True)
class Held:
    """One side's pick. Both sides may have chosen the same id."""

    game: Game
    side: Letter
    pick: Pick
    choice: Asset | Stratagem

    @property
    def name(self) -> str:
        """Numbered if the side has several."""
        alike = [each.id for each in self.game.picks(self.side) if each.slug == self.pick.slug]
        number = f" {alike.index(self.pick.id) + 1}" if len(alike) > 1 else ""
        return self.choice.name + number

    @property
    def full_name(self) -> str:
        return f"side {self.side}’s {self.name}"

    @property
    def is_secret(self) -> bool:
        """Whether its place was chosen in secret, even if it has since been revealed."""
        return self.choice.target in ("secret-ruin", "secret-places")

    @property
    def names_ruins(self) -> bool:
        return self.choice.target in NAMES_RUINS

    @property
    def target(self) -> Target:
        """It may be the viewer's secret, on which the game must not depend."""
        return target_of(self.game.brief, self.side, self.pick.id)

    @property
    def open_markers(self) -> list[Marker]:
        markers = () if self.is_secret else self.game.brief.side(self.side).markers
        return [marker for marker in markers if marker.pick == self.pick.id]

    @property
    def marker_count(self) -> int:
        """The most that there can be, for all that is public."""
        placement, rolled = self.choice.placement, self.target.rolled
        if placement and rolled and not self.is_secret:
            return rolled + placement.plus
        return self.choice.markers

    def figure(self, name: str) -> int:
        """Its own, or another record's as "slug.name"."""
        slug, _, name = name.rpartition(".")
        record = (pack().rules.get(slug) or choice_of(slug)) if slug else self.choice
        return record.figures[name]

    def state(self, turn: int = LAST_TURN) -> PickState:
        states = self.game.pick_states.get((self.side, self.pick.id), {})
        for each in reversed(states):
            if each <= turn:
                return states[each]
        return UNTOUCHED

    def change(self, **changes: Any) -> None:
        state = replace(self.state(), **changes)
        self.game.pick_states.setdefault((self.side, self.pick.id), {})[self.game.turn] = state


def target_of(brief: Brief, side: str, pick: str) -> Target:
    return next((t for t in brief.side(side).targets if t.pick == pick), None) or Target(pick)


def all_held(game: Game) -> list[Held]:
    return [
        Held(game, side, pick, choice_of(pick.slug))
        for side in LETTERS
        for pick in game.picks(side)
    ]


def find_held(game: Game, side: Letter, pick_id: str) -> Held | None:
    pick = game.picks_by_id.get((side, pick_id))
    return Held(game, side, pick, choice_of(pick.slug)) if pick else None


def require_held(game: Game, side: Letter, pick_id: str) -> Held:
    if held := find_held(game, side, pick_id):
        return held
    raise DoesNotApply(f"Side {side} has no such asset or stratagem in play.")
