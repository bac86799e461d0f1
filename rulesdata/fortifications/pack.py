"""The Buildings and Fortifications pack, read once."""

from functools import cache

from rulesdata.fortifications.schema import FortificationsPack
from rulesdata.fortifications.tables import derived_tables
from rulesdata.loader import load, pack_folder


@cache
def pack() -> FortificationsPack:
    return load(pack_folder("fortifications"), FortificationsPack, derived_tables)


def figure(rule: str, name: str) -> int:
    return pack().rules[rule].figures[name]
