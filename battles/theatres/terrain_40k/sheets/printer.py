"""This theatre's part of `hivewar print` and of the Print sheets page."""

from dataclasses import replace
from typing import Any

from django import forms

from battles.freeplay.sheets import FreePrinter, FreePrintForm
from battles.sheets.printer import Flag, Order, Unprintable
from battles.theatres.terrain_40k.brief import Brief
from battles.theatres.terrain_40k.generate import generate
from battles.theatres.terrain_40k.sheets.catalogue import BINDER

LONGEST_SEED = 40
SEED_RULE = f"A seed has at most {LONGEST_SEED} characters."


def furnished(brief: Brief, seed: str) -> Brief:
    """With no seed the table is left to be sketched on."""
    return replace(brief, seed=seed, pieces=generate(brief.table, seed)) if seed else brief


class Terrain40kForm(FreePrintForm):
    fields_template = "battles/terrain_40k/print_fields.html"
    binder = BINDER
    blank = Brief()

    seed = forms.CharField(
        label="Table’s seed",
        required=False,
        max_length=LONGEST_SEED,
        error_messages={"max_length": SEED_RULE},
        help_text="Any word gives its own terrain. Leave it empty to sketch yours.",
    )

    @classmethod
    def usual(cls) -> dict[str, Any]:
        return super().usual() | {"seed": "foundry"}

    def brief(self) -> Brief:
        return furnished(super().brief(), self.cleaned_data["seed"])


class Terrain40kPrinter(FreePrinter):
    form = Terrain40kForm
    flags = (Flag("seed", "any word, for a table of terrain areas; a bare table if left out"),)

    def brief(self, order: Order) -> Brief:
        seed = order.flags.get("seed", "").strip()
        if len(seed) > LONGEST_SEED:
            raise Unprintable(SEED_RULE)
        return furnished(super().brief(order), seed)


PRINTER = Terrain40kPrinter()
