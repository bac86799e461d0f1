"""A player's own data: downloading all of it, and deleting it.

Each app that holds any has a `personal` module, with:

    ORDER: int                   # lowest first; what refers to rows goes before those rows
    RELATIONS: tuple[str, ...]   # "app.Model.field": its relations to Player and User
    def export(player: Player, archive: Archive) -> dict[str, Any]    # its keys of the document
    def forecast(player: Player) -> Iterator[Prospect]                # what `erase` would do
    def erase(leaving: Leaving) -> None                               # inside one transaction
"""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def personal_modules() -> list[ModuleType]:
    # This app's own part stands a level down, as this package has taken the name.
    names = [
        f"{__name__}.account" if f"{app.name}.personal" == __name__ else f"{app.name}.personal"
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "personal")
    ]
    return sorted(map(import_module, names), key=lambda module: module.ORDER)
