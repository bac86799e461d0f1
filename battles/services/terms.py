"""The terms that every theatre's battles have, and the one way to set and change them."""

import datetime
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, TypeVar

from django.db import transaction

from battles.belonging import belonging_of, term_in_words
from battles.models import Battle
from battles.services.acting import Act, Actor, acting
from battles.services.sealing import uncommit_both
from battles.services.seats import open_battle
from battles.services.waivers import drop_lapsed_waivers
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused, Stale

ROLL = "roll"


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A theatre adds its own fields, and gives `switches` and `table` their defaults."""

    FREE: ClassVar[tuple[str, ...]] = ("name", "date", "table")
    """Those that can still change once the set-up is fixed."""

    mission: str = ""
    """A slug, ROLL, or "" for "decide later"."""
    points_limit: int | None = None
    switches: Any
    name: str = ""
    table: tuple[int, int]
    date: datetime.date | None = None

    @property
    def binding(self) -> tuple[object, ...]:
        """The part that armies and picks are chosen under."""
        return tuple(getattr(self, f.name) for f in fields(self) if f.name not in self.FREE)


def shared_terms(battle: Battle) -> dict[str, Any]:
    """The fields of `Terms`, but for the switches, which only the theatre can read."""
    return {
        "mission": battle.mission,
        "points_limit": battle.points_limit,
        "name": battle.name,
        "table": (battle.table_width, battle.table_depth),
        "date": battle.date,
    }


T = TypeVar("T", bound=Terms)


class TermsKeeper(ABC, Generic[T]):
    """Checks, logs and stores terms. A theatre says how to read, roll and store its own."""

    theatre: str
    blank: T
    """The terms of a battle about which nothing has been said."""

    @abstractmethod
    def terms_of(self, battle: Battle) -> T: ...

    @abstractmethod
    def add_rows(self, *battles: Battle) -> None:
        """Create the theatre's own rows for new battles."""

    @abstractmethod
    def store(self, battle: Battle, terms: T, before: T) -> None:
        """Save the theatre's own fields."""

    @abstractmethod
    def words(self, terms: T) -> dict[str, tuple[str, str]]:
        """For the log, by the theatre's own fields: what each is called, and its value."""

    @abstractmethod
    def switch_names(self) -> dict[str, str]: ...

    def rolled(self, act: Act, terms: T, before: T) -> T:
        """Make and log the rolls that the terms ask for."""
        return terms

    @transaction.atomic
    def create(self, *, host: Player, terms: T, mode: str, opponent_name: str = "") -> Actor:
        actor = open_battle(
            host=host,
            theatre=self.theatre,
            table=terms.table,
            mode=mode,
            opponent_name=opponent_name,
        )
        with acting(actor) as act:
            self.add_rows(act.battle)
            self.apply(act, terms)
        return actor

    def change(self, *, actor: Actor, terms: T, seen: int) -> None:
        with acting(actor) as act:
            if seen != act.battle.terms_version:
                raise Stale(
                    "The terms changed while you were editing them; the log on the battle's page "
                    "says how. Save again to replace them with these."
                )
            self.apply(act, terms)

    def apply(self, act: Act, terms: T, *, is_logged: bool = False) -> None:
        """`is_logged` is for a change that a roll in the log has already told."""
        battle, before = act.battle, self.terms_of(act.battle)
        for term in belonging_of(battle).fixed:
            if getattr(terms, term) != getattr(before, term):
                raise Refused(f"The campaign sets the {term_in_words(term)} of this battle.")
        if terms.binding != before.binding:
            act.require_sealed()
        if not is_logged and (changes := self._changes(before, terms)):
            act.log("terms", f"set {', '.join(changes)}.")
        terms = self.rolled(act, terms, before)
        if terms.binding != before.binding and uncommit_both(act):
            act.log(
                "uncommitted", "changed the terms, so both sides commit again. No pick was lost."
            )
        battle.name, battle.mission, battle.date = terms.name, terms.mission, terms.date
        battle.points_limit, battle.switches = terms.points_limit, terms.switches.model_dump()
        battle.table_width, battle.table_depth = terms.table
        self.store(battle, terms, before)
        battle.terms_version += 1
        act.changed_openly()
        drop_lapsed_waivers(act)

    def _changes(self, before: T, after: T) -> list[str]:
        words = {
            "mission": ("mission", theatres()[self.theatre].missions().get(after.mission, "")),
            **self.words(after),
            "points_limit": (
                "points limit",
                f"{after.points_limit:,}" if after.points_limit else "",
            ),
            "table": ("table", '{}" × {}"'.format(*after.table)),
            "date": ("date", f"{after.date.day} {after.date:%B %Y}" if after.date else ""),
        }
        changes = [
            f"the {label} to {text or 'undecided'}"
            for key, (label, text) in words.items()
            if getattr(after, key) not in (getattr(before, key), ROLL)
        ]
        if after.name != before.name:
            changes.append(f"the name to “{after.name}”" if after.name else "the name to none")
        old, new = before.switches.model_dump(), after.switches.model_dump()
        names = self.switch_names()
        return changes + [f"the ruling “{names[key]}” anew" for key in new if new[key] != old[key]]
