"""Revealing and using assets and stratagems.

A secret enters the game only by being carried in one of these happenings. Nothing here checks
against a recorded secret, since the refusal would give it away.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Literal, Self

from pydantic import Field, field_validator

from battles.log import DoesNotApply
from battles.play.game import Letter, Play, Words
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play import structures
from battles.theatres.hive_war.play.actions import good_faces, hindrance, outcome_in_words
from battles.theatres.hive_war.play.game import Game, RuinNumber
from battles.theatres.hive_war.play.held import (
    NAMES_RUINS,
    Held,
    find_held,
    require_held,
    target_of,
)
from battles.theatres.hive_war.play.pick_state import Attempt
from rulesdata.hive_war.actions import Action
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.pack import pack
from rulesdata.phrases import counted, numbered

DANGEROUS = ("collapsed-sector", "preliminary-bombardment")


class _OfPick(Play):
    ONCE = True
    side: Letter
    pick: Words
    ruins: tuple[RuinNumber, ...] = Field(default=(), max_length=9)
    """Where the pick is. The record overrules what was typed, if the sender can see one."""

    def completed(self, brief: Brief) -> Self:
        picks = (p for p in brief.side(self.side).loadout.picks if p.id == self.pick)
        # The record of a set of traps may list ruins too, and springing one must not show them.
        has_ruin = any(choice_of(pick.slug).target in NAMES_RUINS for pick in picks)
        ruins = (target_of(brief, self.side, self.pick).ruins or self.ruins) if has_ruin else ()
        return self.model_copy(update={"ruins": tuple(sorted(set(ruins)))})

    def require_agreement(self, held: Held) -> None:
        known = held.state().ruins
        if known and self.ruins and self.ruins != known:
            raise DoesNotApply(
                f"{held.name} was revealed on {ruins_in_words(known)}, and this has it on "
                f"{ruins_in_words(self.ruins)}. Undo that in the log first."
            )


class Reveal(_OfPick):
    """It also names an open target that the set-up did not record."""

    KIND = "reveal"

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.pick

    def apply(self, game: Game) -> None:
        held = require_held(game, self.side, self.pick)
        if not held.names_ruins:
            raise DoesNotApply(f"{held.choice.name} has no ruin to reveal.")
        self.require_agreement(held)
        if not held.state().ruins:
            check_ruins(held, self.ruins)
            make_public(held, self.ruins)

    def is_repeat(self, game: Game) -> bool:
        held = find_held(game, self.side, self.pick)
        known = held.state(self.turn).ruins if held else ()
        return bool(known) and self.ruins in ((), known)

    def describe(self, game: Game) -> str:
        held = find_held(game, self.side, self.pick)
        return f"revealed {held.full_name if held else 'a pick'} on {ruins_in_words(self.ruins)}"


class Use(_OfPick):
    """One of the pack's actions. The first use of a pick with a secret ruin reveals it."""

    KIND = "use"
    action: str
    number: int = Field(default=1, ge=1, le=999)
    """Which time this turn, so that two phones count once; for wear, the total so far."""
    marker: int = Field(default=0, ge=0, le=9)
    at: tuple[float, float] | None = None
    """Where a secret marker was, from its owner's record."""
    ruin: RuinNumber | None = None
    piece: Words = ""
    """The ruin or obstacle that the action is aimed at."""
    models: int = Field(default=1, ge=1, le=structures.MOST_MODELS)
    told: Literal["", "success", "failure"] = ""
    """How a roll for several models went at the table."""

    @field_validator("action")
    @classmethod
    def _known(cls, action: str) -> str:
        if action not in pack().actions:
            raise ValueError("there is no such action")
        return action

    @property
    def rule(self) -> Action:
        return pack().actions[self.action]

    def completed(self, brief: Brief) -> Self:
        rule, markers = self.rule, brief.side(self.side).markers
        marker = self.marker if rule.per_marker else 0
        spots = ((m.x, m.y) for m in markers if (m.pick, m.index) == (self.pick, marker))
        needed = {
            "marker": marker,
            "at": next(spots, None) if rule.removes else None,
            "ruin": self.ruin if rule.aims_at == "ruin" else None,
            "piece": self.piece if rule.aims_at == "obstacle" else "",
            "models": self.models if rule.per_model else 1,
            "told": self.told if rule.per_model else "",
        }
        return super().completed(brief).model_copy(update=needed)

    def subject(self) -> Hashable:
        aim = self.ruin or self.piece or self.marker
        return self.KIND, self.turn, self.side, self.pick, self.action, aim, self.number

    def next_die(self, thrown: Sequence[int]) -> int | None:
        is_due = self.rule.die and not self.told and len(thrown) < self.models
        return self.rule.die if is_due else None

    def is_repeat(self, game: Game) -> bool:
        """The other phone sends the same use without the secret."""
        entry = game.facts.get(self.subject())
        if entry is None or not isinstance(first := entry.happening, Use):
            return False
        same_ruins = not (self.ruins and first.ruins) or self.ruins == first.ruins
        return same_ruins and (self.dice, self.told) == (first.dice, first.told)

    def succeeds(self, held: Held) -> bool:
        if not self.dice:
            return self.told != "failure"
        return not set(self.dice).isdisjoint(good_faces(held, self.rule, self.turn))

    def apply(self, game: Game) -> None:
        held, rule = require_held(game, self.side, self.pick), self.rule
        self._check(held)
        if held.names_ruins and not held.state().ruins:
            make_public(held, self.ruins)
        succeeded = self.succeeds(held)
        self._note(held, succeeded)
        if succeeded and rule.raises_secondary:
            enemy = "B" if self.side == "A" else "A"
            game.granted.append((enemy if rule.whose == "enemy" else self.side, self.turn))
        if succeeded and self.piece:
            game.cleared[self.piece] = self.turn
        if succeeded and rule.damage:
            ruin = game.ruins[self.ruin or held.state().ruins[0]]
            lost = self.dice[0] if rule.damage == "die" else held.figure(rule.damage)
            structures.set_damage(game, ruin.number, ruin.damage + lost, self)
        if rule.collapses:
            structures.fell(game, held.state().ruins[0], self)

    def _check(self, held: Held) -> None:
        game, rule = held.game, self.rule
        if held.pick.slug not in rule.picks:
            raise DoesNotApply(f"{held.choice.name} cannot do that.")
        if reason := hindrance(held, rule, self.turn, self.marker):
            raise DoesNotApply(reason)
        self.require_agreement(held)
        if held.names_ruins and not held.state().ruins:
            check_ruins(held, self.ruins)
            structures.standing_ruin(game, self.ruins[0])
        if rule.aims_at == "ruin":
            if self.ruin is None:
                raise DoesNotApply("Say which ruin.")
            structures.standing_ruin(game, self.ruin)
        if self.piece:
            structures.require_obstacle(game, self.piece)

    def _note(self, held: Held, succeeded: bool) -> None:
        rule, state, key = self.rule, held.state(), (self.action, self.marker)
        attempts = dict(state.attempts)
        attempts.pop(key, None)
        attempts[key] = Attempt(self.turn, self.number, succeeded, self.subject())
        wear = max(state.wear, self.number) if rule.removes_after else state.wear
        spent, gone_in = state.spent_markers, state.gone_in
        if rule.removes == "always" or (rule.removes and succeeded):
            spent |= {self.marker}
            if not rule.per_marker or len(spent) == held.marker_count:
                gone_in = self.turn
        if rule.removes_after and wear >= held.figure(rule.removes_after):
            gone_in = self.turn
        held.change(attempts=attempts, wear=wear, spent_markers=spent, gone_in=gone_in)

    def outcome(self, held: Held) -> str:
        rule = self.rule
        if rule.removes_after:
            is_last = self.number >= held.figure(rule.removes_after)
            return "it is destroyed" if is_last else f"{self.number} so far"
        return outcome_in_words(held, rule, self.succeeds(held), sum(self.dice))

    def aim_in_words(self, game: Game) -> str:
        if piece := structures.piece_of(game, self.piece):
            return structures.piece_in_words(piece)
        if self.marker:
            spot = f' at {self.at[0]:.0f}", {self.at[1]:.0f}"' if self.at else ""
            return f"marker {self.marker}{spot}"
        if self.models > 1 and not self.told:
            return counted(self.models, "model")
        return ruins_in_words((self.ruin,) if self.ruin else self.ruins)

    def describe(self, game: Game) -> str:
        held = find_held(game, self.side, self.pick)
        if held is None or held.pick.slug not in self.rule.picks:
            return f"{self.rule.done} a pick that is not in play"
        aim, outcome = self.aim_in_words(game), self.outcome(held)
        return (
            f"{self.rule.done} {held.full_name}{aim and f' ({aim})'}{outcome and f': {outcome}'}"
            + structures.fall_in_words(game, self)
        )


HAPPENINGS = (Reveal, Use)


def ruins_in_words(numbers: Sequence[int]) -> str:
    return numbered("ruin", numbers) if numbers else ""


def most_ruins(held: Held) -> int:
    return held.choice.markers if held.choice.target == "open-ruins" else 1


def check_ruins(held: Held, ruins: Sequence[int]) -> None:
    game = held.game
    if not ruins:
        raise DoesNotApply(f"Say which ruin {held.full_name} is on.")
    if len(ruins) > most_ruins(held):
        raise DoesNotApply(f"{held.name} names at most {counted(most_ruins(held), 'ruin')}.")
    for number in ruins:
        if game.history[0] and game.ruin(number).number not in game.history[0]:
            raise DoesNotApply(f"Ruin {number} was an intact building when targets were chosen.")


def make_public(held: Held, numbers: tuple[int, ...]) -> None:
    """Its ruins take what it does to them. If they have all fallen, it fell with them."""
    game, slug = held.game, held.pick.slug
    ruins = [structures.named_ruin(game, number) for number in numbers]
    for ruin in ruins:
        if ruin.collapsed_in is None:
            game.ruins[ruin.number] = replace(
                ruin,
                fortified=ruin.fortified or slug == "fortified-position",
                dangerous=ruin.dangerous or slug in DANGEROUS,
            )
        if ruin.collapsed_in is None and slug == "preliminary-bombardment":
            cause = Reveal(turn=game.turn, side=held.side, pick=held.pick.id, ruins=numbers)
            lost = ruin.damage + held.figure("ruin_damage")
            structures.set_damage(game, ruin.number, lost, cause)
    if all(ruin.collapsed_in is not None for ruin in ruins):
        held.change(ruins=numbers, gone_in=game.turn, lost_with=numbers[0])
    else:
        held.change(ruins=numbers)
