"""This theatre's part of `hivewar print` and of the Print sheets page."""

from battles.freeplay.sheets import FreePrinter, FreePrintForm
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.sheets.catalogue import BINDER


class FortificationsForm(FreePrintForm):
    binder = BINDER
    blank = Brief()


class FortificationsPrinter(FreePrinter):
    form = FortificationsForm


PRINTER = FortificationsPrinter()
