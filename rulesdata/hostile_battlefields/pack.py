"""The Hostile Battlefields pack, read once."""

from functools import cache

from rulesdata.hostile_battlefields.schema import HostileBattlefieldsPack
from rulesdata.loader import load, pack_folder


@cache
def pack() -> HostileBattlefieldsPack:
    return load(pack_folder("hostile-battlefields"), HostileBattlefieldsPack)


def figure(effect: str, name: str) -> int:
    return pack().effects[effect].figures[name]
