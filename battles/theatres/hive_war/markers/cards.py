"""The card in which one pick is placed: its forms, and what may still be changed."""

from dataclasses import dataclass

from django.http import QueryDict

from battles.theatres.hive_war.markers.checklist import Item
from battles.theatres.hive_war.markers.consent import MoveRequest
from battles.theatres.hive_war.markers.forms import MarkerForm, TargetForm
from battles.theatres.hive_war.markers.kinds import is_secret
from battles.visibility import BattleView


@dataclass(frozen=True)
class Card:
    item: Item
    index: int
    """The marker in hand; 0 for none."""
    view: BattleView
    needs_consent: bool
    move: MoveRequest | None
    has_consent: bool
    """For this pick."""
    refused: QueryDict
    """What was sent, if it was refused. Its form keeps it, and can be sent again."""
    was_stale: bool

    @property
    def is_final(self) -> bool:
        """A save cannot be freely redone, so a tap on the map only proposes."""
        if self.item.siting.is_secret:
            return self.needs_consent and not (self.move and self.move.is_begun)
        return self.view.in_play

    @property
    def can_aim(self) -> bool:
        if is_secret(self.item.siting.pick):
            return not self.view.is_closed and (self.has_consent or not self.needs_consent)
        return not self.view.is_closed and not (self.view.in_play and self.item.is_done)

    @property
    def can_place(self) -> bool:
        if self.item.siting.is_secret:
            return self.can_aim
        return not self.view.is_closed and not (self.view.in_play and self.is_placed)

    @property
    def can_correct_roll(self) -> bool:
        if self.item.siting.is_secret:
            return self.view.revealed and self.can_aim
        return self.view.revealed and not (self.view.in_play or self.view.is_closed)

    @property
    def is_placed(self) -> bool:
        return self.item.siting.marker(self.index) is not None

    @property
    def faces(self) -> range:
        return range(1, self.item.siting.placement.die + 1)

    @property
    def slots(self) -> list[tuple[int, str, bool]]:
        siting = self.item.siting
        return [(n, siting.code(n), siting.marker(n) is not None) for n in siting.slots]

    @property
    def target_form(self) -> TargetForm:
        siting = self.item.siting
        return TargetForm(self._kept("note", siting.target.version), siting=siting)

    @property
    def marker_form(self) -> MarkerForm:
        marker = self.item.siting.marker(self.index)
        kept = self._kept("x", marker.version if marker else 0)
        return MarkerForm(kept, siting=self.item.siting, index=self.index)

    def _kept(self, field: str, version: int) -> QueryDict | None:
        if self.refused.get("pick") != self.item.siting.pick.id or field not in self.refused:
            return None
        kept = self.refused.copy()
        if self.was_stale:
            kept["seen"] = str(version)
        return kept
