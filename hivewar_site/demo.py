"""Example things to explore, gathered from a `demo` module in each installed app.

Such a module has `ORDER: int` (lowest runs first) and either or both of:

    def load(player: Player) -> None    # gives the player example things; safe to run twice
    def sheets() -> dict[str, Sheet]    # one of each kind, by file name without ".pdf"
"""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.db import transaction
from django.utils.module_loading import module_has_submodule

from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet


def demo_modules() -> list[ModuleType]:
    names = [
        f"{app.name}.demo"
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "demo")
    ]
    modules = [import_module(name) for name in names if name != __name__]
    return sorted(modules, key=lambda module: module.ORDER)


@transaction.atomic
def load_demo(*, player: Player) -> None:
    for module in demo_modules():
        if hasattr(module, "load"):
            module.load(player)


def demo_sheets() -> dict[str, Sheet]:
    """One of every kind of sheet."""
    found: dict[str, Sheet] = {}
    for module in demo_modules():
        sheets: dict[str, Sheet] = module.sheets() if hasattr(module, "sheets") else {}
        if repeated := sorted(found.keys() & sheets.keys()):
            raise ValueError(f"{module.__name__} repeats the sheet name {repeated[0]!r}.")
        found |= sheets
    return found
