"""What a unit can see, and what the battlefield does to its Hit rolls."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulesdata.hostile_battlefields.movement import WATERS
from rulesdata.hostile_battlefields.pack import figure, pack
from rulesdata.hostile_battlefields.profiles import Profile


@dataclass(frozen=True)
class Shot:
    target: Profile
    inches: float
    melee: bool = False
    quenched: bool = False
    """The attacker is Quenching the Flames."""
    near_centre: bool = False
    near_edge: bool = False
    cloud_scale: int = 0
    cloud_inches: float = 0
    """The Scale of another Titan that has raised pollen, and its distance from the target."""
    deep_water: bool = False
    steaming: bool = False
    """The target vented plasma in this round's Damage Control phase."""
    near_terrain: bool = False
    obscured_modifier: int = 0
    """The rulebook's modifier for a target 25% obscured, as the player enters it."""
    short_accuracy: int = 0
    long_accuracy: int = 0
    long_range: bool = False
    swapped: bool = False
    """Illusion of Space came up odd this round."""


class Modifier(NamedTuple):
    effect: str
    """Empty for the weapon's own accuracy."""
    name: str
    value: int
    why: str


class ToHit(NamedTuple):
    items: tuple[Modifier, ...]
    total: int


def sight_range(
    in_use: Collection[str], rolled: int | None = None, *, revealed: bool = False
) -> int | None:
    """None for no limit, or none rolled yet.

    `rolled` is the attacker's total this round for Poisonous Fog or Pitch Black, and `revealed`
    says that the target has fired or vented plasma this round.
    """
    limits = []
    if "unnatural-darkness" in in_use and not revealed:
        limits.append(figure("unnatural-darkness", "inches"))
    blinded = "poisonous-fog" in in_use or ("pitch-black" in in_use and not revealed)
    if blinded and rolled is not None:
        limits.append(rolled)
    return min(limits, default=None)


def in_sight(
    in_use: Collection[str], inches: float, rolled: int | None = None, *, revealed: bool = False
) -> bool:
    limit = sight_range(in_use, rolled, revealed=revealed)
    return limit is None or inches <= limit


def accuracy(short: int, long: int, *, swapped: bool) -> tuple[int, int]:
    """At Short and at Long Range, under Illusion of Space."""
    return (long, short) if swapped else (short, long)


def to_hit(in_use: Collection[str], shot: Shot) -> ToHit:
    items = list(_weapon(in_use, shot))
    for slug, value, why in _battlefield(shot):
        if slug in in_use:
            items.append(Modifier(slug, pack().effects[slug].name, value, why))
    return ToHit(tuple(items), sum(each.value for each in items))


def _weapon(in_use: Collection[str], shot: Shot) -> Iterator[Modifier]:
    swapped = shot.swapped and "illusion-of-space" in in_use
    value = accuracy(shot.short_accuracy, shot.long_accuracy, swapped=swapped)[shot.long_range]
    why = f"the weapon's {'Long' if shot.long_range != swapped else 'Short'} Range accuracy"
    if swapped:
        effect = pack().effects["illusion-of-space"]
        yield Modifier(effect.slug, effect.name, value, f"{why} applies instead")
    elif value:
        yield Modifier("", "Accuracy", value, why)


def _battlefield(shot: Shot) -> Iterator[tuple[str, int, str]]:
    """What every effect would do to the shot, in use or not."""

    def plain(slug: str, why: str, name: str = "modifier") -> tuple[str, int, str]:
        return slug, figure(slug, name), why

    target, ranged = shot.target, not shot.melee
    if ranged and shot.inches > (far := figure("skies-on-fire", "inches")):
        yield plain("skies-on-fire", f'the target is over {far}" away')
    band = figure("luminous", "inches")
    if shot.near_centre:
        yield plain("luminous", f'the target is within {band}" of the centre', "centre")
    if shot.near_edge:
        yield plain("luminous", f'the target is within {band}" of an edge', "edge")
    if ranged and _in_pollen(shot):
        yield plain("pollen-dust", "the target is in a larger Titan's cloud")
    if not shot.quenched:
        reach = target.scale * figure("smoke-and-ash", "times")
        side, name = ("within", "near") if shot.inches <= reach else ("beyond", "far")
        yield plain("smoke-and-ash", f'the target is {side} {reach}"', name)
    if ranged and target.knight:
        yield from (plain(slug, "the target is a wading Banner") for slug in WATERS)
    if shot.deep_water and not target.knight:
        yield plain("hidden-depths", "the target is in deep water")
    if shot.steaming and not target.knight:
        yield plain("steam-clouds", "the target vented plasma")
    if ranged and shot.near_terrain and target.scale <= figure("canopy-cover", "scale"):
        why = f"the target is {figure('canopy-cover', 'percent')}% obscured: see the rulebook"
        yield "canopy-cover", shot.obscured_modifier, why


def _in_pollen(shot: Shot) -> bool:
    raised = shot.cloud_scale >= figure("pollen-dust", "scale")
    return raised and shot.target.scale < shot.cloud_scale and shot.cloud_inches <= shot.cloud_scale
