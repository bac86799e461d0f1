"""This theatre's part of `hivewar print` and of the Print sheets page."""

from battles.freeplay.sheets import FreePrinter, FreePrintForm
from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.sheets.catalogue import BINDER


class HostileBattlefieldsForm(FreePrintForm):
    binder = BINDER
    blank = Brief()


class HostileBattlefieldsPrinter(FreePrinter):
    form = HostileBattlefieldsForm


PRINTER = HostileBattlefieldsPrinter()
