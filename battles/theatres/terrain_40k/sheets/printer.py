"""This theatre's part of `hivewar print` and of the Print sheets page."""

from battles.freeplay.sheets import FreePrinter, FreePrintForm
from battles.theatres.terrain_40k.brief import Brief
from battles.theatres.terrain_40k.sheets.catalogue import BINDER


class Terrain40kForm(FreePrintForm):
    binder = BINDER
    blank = Brief()


class Terrain40kPrinter(FreePrinter):
    form = Terrain40kForm


PRINTER = Terrain40kPrinter()
