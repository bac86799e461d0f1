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

from hivewar_site.accounts.belongings import only_examples_exist
from hivewar_site.accounts.models import Player, SiteConfig
from hivewar_site.locks import hold
from hivewar_site.pdf.sheet import Sheet
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused

PLAYER_NAME = "Example player"
VISITOR_NAME = "Example visitor"
MOST_VISITORS = 25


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
    hold(f"examples of {player.pk}")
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


def example_player() -> Player | None:
    """The guest that `hivewar demo` made, unless someone has since signed up with it."""
    return Player.objects.filter(name=PLAYER_NAME, is_example=True).exclude(return_token="").first()


@transaction.atomic
def load_example_player() -> Player:
    hold("example players")
    return _load_for(example_player() or _new_guest(PLAYER_NAME))


def is_open_to_visitors() -> bool:
    """Signed-out visitors may try the examples on an open site that nobody uses yet."""
    return (
        not SiteConfig.read().invitation_only
        and only_examples_exist()
        and Player.objects.filter(name=VISITOR_NAME, is_example=True).count() < MOST_VISITORS
    )


@transaction.atomic
def start_example_visit() -> Player:
    """Each visitor gets their own copy, so that what one uploads stays private."""
    hold("example players")
    if not is_open_to_visitors():
        raise Refused("Sign in first, and then load the examples from the home page.")
    return _load_for(_new_guest(VISITOR_NAME))


def _new_guest(name: str) -> Player:
    return Player.objects.create(name=name, is_example=True, return_token=new_token())


def _load_for(player: Player) -> Player:
    load_demo(player=player)
    return player
