"""The terms of a battle with no mission, and their keeping."""

from dataclasses import dataclass, field, replace
from typing import Any

from battles.freeplay.brief import TURNS, NoSwitches, Objective
from battles.freeplay.packs import pack_of
from battles.models import Battle
from battles.services.terms import Terms, TermsKeeper, shared_terms


@dataclass(frozen=True, kw_only=True)
class FreeTerms(Terms):
    turns: int = TURNS
    objectives: tuple[Objective, ...] = ()
    switches: Any = field(default_factory=NoSwitches)


class FreeKeeper(TermsKeeper[FreeTerms]):
    def __init__(self, theatre: str, setup: Any, table: tuple[int, int]) -> None:
        """`setup` is the theatre's subclass of `FreeSetup`, and `table` its usual size."""
        self.theatre, self.setup, self.blank = theatre, setup, FreeTerms(table=table)

    def switches_of(self, battle: Battle) -> Any:
        return self.blank.switches.model_validate(battle.switches)

    def terms_of(self, battle: Battle) -> FreeTerms:
        setup = self.setup.objects.get(battle=battle)
        return replace(
            self.blank,
            **shared_terms(battle),
            turns=setup.turns,
            objectives=setup.named_objectives(),
            switches=self.switches_of(battle),
        )

    def add_rows(self, *battles: Battle) -> None:
        self.setup.objects.bulk_create(self.setup(battle=each) for each in battles)

    def store(self, battle: Battle, terms: FreeTerms, before: FreeTerms) -> None:
        setup = self.setup.objects.get(battle=battle)
        setup.turns = terms.turns
        setup.objectives = [[each.name, each.vp] for each in terms.objectives]
        setup.save()

    def words(self, terms: FreeTerms) -> dict[str, tuple[str, str]]:
        return {
            "turns": ("number of turns", str(terms.turns)),
            "objectives": ("objectives", "; ".join(map(str, terms.objectives)) or "none"),
        }

    def switch_names(self) -> dict[str, str]:
        rulings = pack_of(self.theatre).rulings.values()
        return {each.switch: each.name for each in rulings if each.switch}
