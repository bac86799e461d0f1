"""Assets chosen in a roster file. They are secret, so they leave the army for a loadout."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from secrets import token_hex

from rosters.source.document import Source
from rosters.source.importing import details_of, name_some
from rosters.source.resolve import tidy
from rosters.source.saved import Cost, SavedForce, SavedRoster, SavedSelection
from rulesdata.army_checks import army_rules
from rulesdata.hive_war.edits import MAX_PICKS
from rulesdata.hive_war.loadout import Loadout, Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Role
from rulesdata.problems import Problem, Severity

FROM_FILE = "file-"
"""Begins the id of a pick that came from a file, so that the next import can replace it."""
CODES = ("assets", "unknown-assets")
_ROLES: dict[str, Role] = {"attacker": "attacker", "defender": "defender"}


@dataclass(frozen=True)
class FileAssets:
    slugs: tuple[str, ...] = ()
    """One for each pick."""
    unknown: tuple[str, ...] = ()
    role: Role | None = None

    def __bool__(self) -> bool:
        return bool(self.slugs or self.unknown)


def is_asset_points(cost_name: str) -> bool:
    return _words(cost_name) == ("asset", "point")


def take_assets(source: Source) -> tuple[Source, FileAssets]:
    """A newly read source without its assets, and with a report that says where they went."""
    file = source.file or SavedRoster()
    counted = file.points_type
    if any(is_asset_points(cost.name) for cost in _costs(file) if cost.type_id == counted):
        # A list of assets alone has no points, so the reader counted these in their place.
        file = replace(file, points_type="")
    holders = [force for force in file.all_forces() if any(_assets_in(file, force.selections))]
    if not holders:
        return source, FileAssets()
    slugs, unknown = list[str](), list[str]()
    for line in (each for force in holders for each in _assets_in(file, force.selections)):
        if asset := _asset_named(line.name):
            slugs += [asset.slug] * min(line.number, MAX_PICKS)
        else:
            unknown.append(tidy(line.name))
    options = (top for force in file.all_forces() for top in force.selections if not top.is_unit)
    roles = {_ROLES.get(tidy(each.name).lower()) for top in options for each in top.walk()} - {None}
    assets = FileAssets(
        tuple(slugs[:MAX_PICKS]),
        tuple(dict.fromkeys(unknown)),
        roles.pop() if len(roles) == 1 else None,
    )
    rest = replace(
        file,
        forces=_without_assets(file, file.forces),
        costs=tuple(cost for cost in file.costs if not is_asset_points(cost.name)),
    )
    details = source.details
    if details.faction == details_of(file).faction:
        details = replace(details, faction=details_of(rest).faction)
    report = (*source.report, *_report(assets))
    return replace(source, file=rest, details=details, report=report), assets


def with_assets(loadout: Loadout, assets: FileAssets) -> Loadout:
    """The player's own picks stay and count towards the file's; an earlier file's give way."""
    own = Counter(pick.slug for pick in loadout.assets if not pick.id.startswith(FROM_FILE))
    wanted, kept = Counter(assets.slugs) - own, []
    for pick in loadout.assets:
        if pick.id.startswith(FROM_FILE):
            if not wanted[pick.slug]:
                continue
            wanted[pick.slug] -= 1
        kept.append(pick)
    new = [Pick(FROM_FILE + token_hex(8), slug) for slug in wanted.elements()]
    room = max(MAX_PICKS - len(kept) - len(loadout.stratagems), 0)
    return replace(loadout, assets=(*kept, *new[:room]))


def _words(name: str) -> tuple[str, ...]:
    """Without case, punctuation or plurals."""
    words = re.findall(r"\w+", re.sub(r"\(s\)|['’]", "", name.casefold()))
    return tuple(word.removesuffix("s") for word in words)


def _costs(file: SavedRoster) -> Iterator[Cost]:
    tops = (top for force in file.all_forces() for top in force.selections)
    return (cost for top in tops for line in top.walk() for cost in line.costs)


def _asset_named(name: str) -> Asset | None:
    """The community's data has a longer name for one: "Disruption Emitter Charges"."""
    words = _words(name)
    named = {_words(asset.name): asset for asset in pack().assets.values()}
    return named.get(words) or named.get(words[:-1])


def _is_asset(file: SavedRoster, line: SavedSelection) -> bool:
    """What costs points is part of the army, whatever it is called."""
    if line.is_unit or file.price(line):
        return False
    # Other games have assets of their own, which are no secret.
    filed = file.game_id == army_rules().game_id and any(
        _words(category.name) == ("asset",) for category in line.categories
    )
    return filed or any(cost.value and is_asset_points(cost.name) for cost in line.costs)


def _assets_in(file: SavedRoster, lines: tuple[SavedSelection, ...]) -> Iterator[SavedSelection]:
    for line in lines:
        if _is_asset(file, line):
            yield line
        elif not line.is_unit:
            yield from _assets_in(file, line.selections)


def _without_assets(file: SavedRoster, forces: tuple[SavedForce, ...]) -> tuple[SavedForce, ...]:
    def others(lines: tuple[SavedSelection, ...]) -> tuple[SavedSelection, ...]:
        return tuple(
            line if line.is_unit else replace(line, selections=others(line.selections))
            for line in lines
            if not _is_asset(file, line)
        )

    kept = []
    for force in forces:
        lines, inner = others(force.selections), _without_assets(file, force.forces)
        left = (*lines, *(line for each in inner for f in each.walk() for line in f.selections))
        is_army = any(line.is_unit or file.price(line) for line in left)
        # A force that is there for the assets goes with them, and its role and points band too.
        held_none = (lines, inner) == (force.selections, force.forces)
        if is_army or held_none or file.points_in(force.costs):
            kept.append(replace(force, selections=lines, forces=inner))
    return tuple(kept)


def _report(assets: FileAssets) -> Iterator[Problem]:
    secret = "so the army, its sheet, its shared link and its exports leave them out"
    if assets.slugs:
        counts = Counter(pack().assets[slug].name for slug in assets.slugs)
        names = [name if count == 1 else f"{count}× {name}" for name, count in counts.items()]
        role = f"as {assets.role.capitalize()}" if assets.role else "for missions without roles"
        message = (
            f"The file's assets are on the Loadouts tab, {role}, at every density: "
            f"{name_some(names, most=20)}. Assets are secret, {secret}."
        )
        yield Problem("assets", Severity.ADVICE, message)
    if assets.unknown:
        message = (
            f"Hive War does not know these assets, and no loadout has them: "
            f"{name_some(list(assets.unknown), most=20)}. Assets are secret, {secret}."
        )
        yield Problem("unknown-assets", Severity.WARNING, message)
