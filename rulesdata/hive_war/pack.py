"""The Hive War pack, read once."""

from functools import cache

from rulesdata.hive_war.schema import HiveWarPack
from rulesdata.hive_war.tables import derived_tables
from rulesdata.loader import load, pack_folder


@cache
def pack() -> HiveWarPack:
    return load(pack_folder("hive-war"), HiveWarPack, derived_tables)


def figure(rule: str, name: str) -> int:
    return pack().rules[rule].figures[name]
