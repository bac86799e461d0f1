"""Army data's own assets. The army is public and assets are secret, so the builder takes none."""

from rosters.engine.data import Catalogue
from rosters.engine.options import Option, forces_in
from rosters.engine.tree import Node
from rosters.loadouts.from_file import is_asset_points

USE_LOADOUTS = (
    "Assets are secret, and your opponent can see the army. Choose them on the Loadouts tab."
)


def is_asset(option: Option) -> bool:
    """Known by what it costs: Asset Points, and no points."""
    entry, data = option.entry, option.entry.data
    if entry.type != "upgrade" or entry.costs.get(data.points_type):
        return False
    return any(value and is_asset_points(data.name_of(key)) for key, value in entry.costs.items())


def is_for_assets(catalogue: Catalogue) -> bool:
    """It poses as a faction, but brings the force for assets and no unit."""
    # Its own forces come first, which spares every real faction's menu from being expanded.
    own_forces = forces_in(catalogue.data, catalogue.raw)
    if not any(is_assets_force(Option(each)) for each in own_forces):
        return False
    choices = catalogue.menu.choices
    return all(each.entry.type == "upgrade" for each in choices) and any(map(is_asset, choices))


def is_assets_force(force: Option) -> bool:
    """It has a budget of Asset Points, and no slots."""
    budgets = (force.entry.data.name_of(each.field) for each in force.entry.constraints)
    return not force.slots and any(map(is_asset_points, budgets))


def any_asset(lines: list[Node]) -> bool:
    return any(is_asset(each.option) for line in lines for each in line.walk())
