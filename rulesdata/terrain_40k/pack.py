"""The Warhammer 40,000 Terrain pack, read once."""

from functools import cache

from rulesdata.loader import load, pack_folder
from rulesdata.schema import Pack


@cache
def pack() -> Pack:
    return load(pack_folder("terrain-40k"), Pack)


def figure(rule: str, name: str) -> int:
    return pack().rules[rule].figures[name]
