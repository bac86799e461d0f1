"""The terms of a battle with no mission, and their keeping."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from battles.freeplay.brief import TURNS, NoSwitches, Objective
from battles.freeplay.packs import pack_of
from battles.models import Battle
from battles.services.terms import Terms, TermsKeeper, shared_terms


@dataclass(frozen=True, kw_only=True)
class FreeTerms(Terms):
    turns: int = TURNS
    objectives: tuple[Objective, ...] = ()
    switches: Any = field(default_factory=NoSwitches)


T = TypeVar("T", bound=FreeTerms)


class FreeKeeper(TermsKeeper[T]):
    """A theatre with terms of its own gives `own_terms` and `store_own`, and adds to `words`."""

    setup: Any
    """Its subclass of `FreeSetup`."""

    def own_terms(self, setup: Any) -> dict[str, Any]:
        """The fields that the theatre adds to the terms, from its row."""
        return {}

    def store_own(self, setup: Any, terms: T, before: T) -> None:
        """Set them on its row, which is then saved."""

    def switches_of(self, battle: Battle) -> Any:
        return self.blank.switches.model_validate(battle.switches)

    def terms_of(self, battle: Battle) -> T:
        setup = self.setup.objects.get(battle=battle)
        return replace(
            self.blank,
            **shared_terms(battle),
            turns=setup.turns,
            objectives=setup.named_objectives(),
            switches=self.switches_of(battle),
            **self.own_terms(setup),
        )

    def add_rows(self, battle: Battle) -> None:
        self.setup.objects.create(battle=battle)

    def store(self, battle: Battle, terms: T, before: T) -> None:
        setup = self.setup.objects.get(battle=battle)
        setup.turns = terms.turns
        setup.objectives = [[each.name, each.vp] for each in terms.objectives]
        self.store_own(setup, terms, before)
        setup.save()

    def words(self, terms: T) -> dict[str, tuple[str, str]]:
        return {
            "turns": ("number of turns", str(terms.turns)),
            "objectives": ("objectives", "; ".join(map(str, terms.objectives)) or "none"),
        }

    def switch_names(self) -> dict[str, str]:
        rulings = pack_of(self.theatre).rulings.values()
        return {each.switch: each.name for each in rulings if each.switch}
