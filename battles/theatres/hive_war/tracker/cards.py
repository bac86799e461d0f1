"""An asset or stratagem as the tracker shows it: its state, and what can be done with it now."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from battles.play.reserves import unit_name
from battles.theatres.hive_war.markers.listing import Placed, placements
from battles.theatres.hive_war.play import actions, structures, uses
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.play.held import Held, all_held
from battles.theatres.hive_war.play.pick_state import Attempt, PickState
from battles.theatres.hive_war.terrain import OBSTACLES
from battles.theatres.hive_war.tracker.desk import Desk
from rulesdata.dice import chance, odds
from rulesdata.hive_war.actions import Action
from rulesdata.hive_war.edits import effect_of
from rulesdata.hive_war.schema import Weapon
from rulesdata.phrases import counted

TURN_END = "battle-turn-end"
POOLS = (1, 3, 5)
"""The numbers of models for which a roll of one die each shows its odds."""
Option = tuple[str, str]
Tag = tuple[str, str]
"""Its words and its tone."""


@dataclass(frozen=True)
class Done:
    card: "Card"
    entry: str
    use: uses.Use
    words: str


@dataclass(frozen=True)
class Offer:
    card: "Card"
    action: Action
    markers: tuple[int, ...]
    """Those that it can still be done with; (0,) where the pick has only one."""

    @property
    def key(self) -> str:
        return f"{self.card.key}-{self.action.slug}"

    @property
    def number(self) -> int:
        last = self.card.state.attempts.get((self.action.slug, 0))
        return last.number + 1 if last and last.turn == self.card.turn else 1

    @property
    def wear_left(self) -> range:
        return range(self.card.state.wear + 1, self.card.held.figure(self.action.removes_after) + 1)

    @property
    def odds(self) -> str:
        held, action, turn = self.card.held, self.action, self.card.turn
        faces = actions.good_faces(held, action, turn)
        if len(faces) == action.die:
            return self._damage_odds() if action.damage else ""
        needs = actions.faces_in_words(faces, action.die)
        outcome = actions.outcome_in_words(held, action, succeeded=True)
        if not action.per_model:
            return f"On a {needs}, {outcome}: {odds(actions.chance_of(held, action, turn))}."
        pools = (
            f"{counted(models, 'model')}: {odds(actions.chance_of(held, action, turn, models))}."
            for models in POOLS
        )
        return f"On any {needs}, {outcome}. {' '.join(pools)}"

    def _damage_odds(self) -> str:
        """Only once its ruin is public, as this line is."""
        ruins = self.card.desk.game.history[self.card.turn]
        ruin = next((ruins[number] for number in self.card.state.ruins), None)
        return (ruin and fall_odds(ruin, self.action.die)) or ""

    @property
    def obstacles(self) -> list[Option]:
        game, turn = self.card.desk.game, self.card.turn
        return [
            (piece.id, structures.piece_in_words(piece))
            for piece in game.brief.pieces
            if piece.kind in OBSTACLES and game.cleared.get(piece.id, turn + 1) > turn
        ]


@dataclass(frozen=True)
class Card:
    desk: Desk
    held: Held
    key: str
    """For element ids. It is the pick's place in the list, since its own id is free text."""

    @property
    def turn(self) -> int:
        return self.desk.turn

    @cached_property
    def name(self) -> str:
        return self.held.name

    @cached_property
    def state(self) -> PickState:
        return self.held.state(self.turn)

    @property
    def effect(self) -> str:
        return effect_of(self.held.choice, self.desk.brief.switches)

    @property
    def weapon(self) -> Weapon | None:
        weapons = self.held.choice.weapons
        chosen = (each for each in weapons if each.slug == self.held.pick.weapon)
        return weapons[0] if len(weapons) == 1 else next(chosen, None)

    @cached_property
    def awaits_ruin(self) -> bool:
        return self.held.names_ruins and not self.state.ruins

    @cached_property
    def is_recorded(self) -> bool:
        """This viewer has its ruin on record, so need not be asked."""
        return self.held.is_secret and bool(self.held.target.ruins)

    @property
    def takes_many_ruins(self) -> bool:
        return uses.most_ruins(self.held) > 1

    @cached_property
    def offers(self) -> list[Offer]:
        offers = []
        for action in actions.actions_of(self.held.pick.slug):
            markers = range(1, self.held.marker_count + 1) if action.per_marker else (0,)
            free = [m for m in markers if not actions.hindrance(self.held, action, self.turn, m)]
            if free:
                offers.append(Offer(self, action, tuple(free)))
        return sorted(offers, key=lambda offer: not is_owed(offer.action))

    @property
    def tags(self) -> list[Tag]:
        state = self.state
        if state.lost_with:
            return [(f"Lost with ruin {state.lost_with}", "breach"), *self._due()]
        if state.is_gone:
            return [("Spent" if self.held.is_secret else "Removed", ""), *self._due()]
        tags = [*self._place(), *self._limits(), *self._due()]
        if any(offer.action.limit != "any" for offer in self.offers) and not any(
            tone for _, tone in tags
        ):
            tags.append(("Ready", "good"))
        return tags or [("In play", "good")]

    def _place(self) -> Iterator[Tag]:
        if self.state.ruins:
            yield uses.ruins_in_words(self.state.ruins), ""
        elif self.held.is_secret:
            yield "Hidden", ""
        elif self.awaits_ruin:
            yield "Ruin not named", "warning"

    def _limits(self) -> Iterator[Tag]:
        held, state = self.held, self.state
        for action in actions.actions_of(held.pick.slug):
            done = [
                last
                for (slug, _), last in state.attempts.items()
                if slug == action.slug and (action.limit == "battle" or last.turn == self.turn)
            ]
            if done and action.tag:
                yield f"{len(done)} {action.tag}" if action.per_marker else action.tag, "warning"
            if action.from_turn and self.turn < held.figure(action.from_turn):
                yield f"From turn {held.figure(action.from_turn)}", "warning"
            if action.removes_after and state.wear:
                yield f"{state.wear} of {held.figure(action.removes_after)} hits", "warning"

    def _due(self) -> Iterator[Tag]:
        if any(offer.action.limit != "any" and is_owed(offer.action) for offer in self.offers):
            yield "Roll due", "ember"

    @cached_property
    def last_use(self) -> Done | None:
        return self._done(next(reversed(list(self.state.attempts.values())), None))

    @property
    def rolls_made(self) -> list[Done]:
        """The last of each kind in the turn on show."""
        recent = (last for last in self.state.attempts.values() if last.turn == self.turn)
        latest = {done.use.action: done for done in map(self._done, recent) if done}
        return [done for done in latest.values() if done.use.dice]

    def _done(self, attempt: Attempt | None) -> Done | None:
        entry = self.desk.game.facts.get(attempt.subject) if attempt else None
        if entry is None or not isinstance(use := entry.happening, uses.Use):
            return None
        aim, outcome = use.aim_in_words(self.desk.game), use.outcome(self.held)
        words = f"{use.rule.name}{aim and f' ({aim})'}{outcome and f': {outcome}'}."
        return Done(self, entry.id, use, words)

    @cached_property
    def fell_in_secret(self) -> int | None:
        """The collapsed ruin on which, as only this viewer knows, the pick stood."""
        ruins = self.desk.game.history[self.turn]
        mine = self.held.target.ruins if self.awaits_ruin else ()
        return next((n for n in mine if n in ruins and ruins[n].collapsed_in is not None), None)

    @property
    def secrets(self) -> list[str]:
        """What only this viewer knows of it, for a closed <details>."""
        held, side = self.held, self.desk.brief.side(self.held.side)
        if held.pick.unit:
            return [f"Carried by {unit_name(held.game, held.side, held.pick.unit)}."]
        if not held.is_secret or self.state.ruins or self.state.is_gone:
            return []
        rows = (row for row in placements(self.desk.brief, side) if row.pick == held.pick.id)
        lines = [self._secret_line(row) for row in rows]
        if self.fell_in_secret:
            lines.append(f"Ruin {self.fell_in_secret} has collapsed, so this is lost.")
        return lines

    def _secret_line(self, row: Placed) -> str:
        where = row.where or "Not recorded"
        if self.held.names_ruins or not row.index:
            return f"{where}."
        return (
            f"Marker {row.index}: {'sprung' if row.index in self.state.spent_markers else where}."
        )


def is_owed(action: Action) -> bool:
    """A roll that the rules demand, and not one that a player may choose to make."""
    follows = bool(action.after or action.needs == "collapse")
    return bool(action.die) and (follows or TURN_END in action.phases)


def fall_odds(ruin: Ruin, die: int) -> str:
    most = structures.hull_points(ruin)
    if most is None:
        return ""
    needed = most - ruin.damage
    if needed > die:
        return f"Ruin {ruin.number} has {needed} Hull Points, so it will stand."
    return f"On a {needed}+, ruin {ruin.number} collapses: {odds(chance(needed, die))}."


def cards_of(desk: Desk) -> list[Card]:
    return [Card(desk, held, str(place)) for place, held in enumerate(all_held(desk.game), 1)]


def turn_end_rolls(cards: list[Card]) -> tuple[list[Offer], list[Done]]:
    """Those that the end of the Battle Turn still calls for, and those made."""
    cards = [
        card
        for card in cards
        if any(TURN_END in action.phases for action in actions.actions_of(card.held.pick.slug))
    ]
    return (
        [offer for card in cards for offer in card.offers if TURN_END in offer.action.phases],
        [done for card in cards for done in card.rolls_made if TURN_END in done.use.rule.phases],
    )


def ruin_options(desk: Desk) -> dict[str, list[Option]]:
    """For the forms that ask which ruin. With none counted yet, they take a typed number."""
    ruins = desk.game.history[desk.turn]
    if not desk.game.history[0]:
        return {"targets": [], "standing": []}
    names = {piece.id: piece.name for piece in desk.brief.pieces}
    options = {
        number: (str(number), f"Ruin {number} {names.get(ruin.piece, '')}".strip())
        for number, ruin in ruins.items()
    }
    return {
        "targets": [options[number] for number in desk.game.history[0]],
        "standing": [options[n] for n, ruin in ruins.items() if ruin.collapsed_in is None],
    }
