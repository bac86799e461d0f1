"""This theatre's part of `hivewar print` and of the Print sheets page."""

from dataclasses import replace

from django import forms

from battles.freeplay.sheets import FreePrinter, FreePrintForm
from battles.sheets.printer import Flag, Order
from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.forms import sets
from battles.theatres.hostile_battlefields.sheets.catalogue import BINDER
from rulesdata.hostile_battlefields.pack import pack


def _on(battlefield: str, brief: Brief) -> Brief:
    effects = tuple(each.slug for each in pack().effects_of(battlefield))
    return replace(brief, battlefield=battlefield, effects=effects)


class HostileBattlefieldsForm(FreePrintForm):
    binder = BINDER
    blank = Brief()
    fields_template = "battles/hostile_battlefields/print_fields.html"

    battlefield = forms.ChoiceField(
        required=False, choices=lambda: [("", "Decide at the table"), *sets()]
    )

    def brief(self) -> Brief:
        return _on(self.cleaned_data["battlefield"], super().brief())


class HostileBattlefieldsPrinter(FreePrinter):
    form = HostileBattlefieldsForm
    flags = (Flag("battlefield", "a set's name or number, such as volcanic-ground or 11"),)

    def brief(self, order: Order) -> Brief:
        numbers = {slug: each.number for slug, each in pack().battlefields.items()}
        chosen = order.slug("battlefield", pack().battlefields, numbers) or ""
        return _on(chosen, super().brief(order))


PRINTER = HostileBattlefieldsPrinter()
