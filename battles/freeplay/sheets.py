"""A theatre's sheets: the binding of its parts, and their printing without a battle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from battles.freeplay.brief import FreeBrief
from battles.freeplay.forms import ObjectivesField, turns_field
from battles.sheets.catalogue import STARTER, SheetOffer, battle_pack, bound
from battles.sheets.forms import PrintForm
from battles.sheets.printer import Flag, Order, Printer
from hivewar_site.pdf.sheet import Paper, Sheet

BRIEFING = SheetOffer("briefing", "Briefing", "The terms, the map and a score grid.")
REFERENCE = SheetOffer("reference", "Quick reference", "The rules, with their rulings.")
PACK = SheetOffer("pack", "Battle pack", "All that you need, with both rosters, in one PDF.")

Part = Callable[[Any, Paper], str]


@dataclass(frozen=True, eq=False)
class Binder:
    name: str
    """The theatre's, for a battle that has none."""
    parts: Mapping[SheetOffer, Part]
    """Each is a sheet by itself, and together, in this order, they are the battle pack."""

    @property
    def offers(self) -> tuple[SheetOffer, ...]:
        return (*self.parts, PACK)

    def build(self, kind: str, *, shared: Any, own: Any = None, paper: Paper = "a4") -> Sheet:
        name = shared.title or self.name
        if kind == PACK.slug:
            armies = (side.army for side in shared.sides)
            return battle_pack(name, self._all(shared, paper), armies, paper)
        offer = next(each for each in self.parts if each.slug == kind)
        return bound(name, offer.name, [self.parts[offer](shared, paper)], paper)

    def starter(self, brief: FreeBrief, paper: Paper) -> Sheet:
        """What a battle that is not saved prints."""
        return bound(self.name, STARTER, self._all(brief, paper), paper)

    def _all(self, brief: FreeBrief, paper: Paper) -> list[str]:
        return [draw(brief, paper) for draw in self.parts.values()]


class FreePrintForm(PrintForm):
    fields_template = "battles/freeplay/print_fields.html"
    binder: ClassVar[Binder]
    blank: ClassVar[Any]
    """The theatre's brief of a battle about which nothing has been said."""

    turns = turns_field(required=False)
    objectives = ObjectivesField()

    @classmethod
    def usual(cls) -> dict[str, Any]:
        return {"turns": cls.blank.turns}

    def brief(self) -> Any:
        given = self.cleaned_data
        turns, objectives = given["turns"] or self.blank.turns, given["objectives"]
        return replace(self.blank, points_limit=given["points"], turns=turns, objectives=objectives)

    def sheet(self, paper: Paper) -> Sheet:
        return self.binder.starter(self.brief(), paper)


class FreePrinter(Printer):
    form: type[FreePrintForm]
    flags: tuple[Flag, ...] = ()

    def brief(self, order: Order) -> Any:
        """A theatre with flags of its own adds what they say."""
        return replace(self.form.blank, points_limit=order.points)

    def reference(self, paper: Paper) -> Sheet:
        return self.form.binder.build(REFERENCE.slug, shared=self.form.blank, paper=paper)

    def fill(self, order: Order) -> tuple[Sheet, list[str]]:
        binder, brief = self.form.binder, self.brief(order)
        if order.sheet:
            return binder.build(order.sheet, shared=brief, paper=order.paper), []
        return binder.starter(brief, order.paper), []
