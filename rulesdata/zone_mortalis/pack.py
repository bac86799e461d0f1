"""The Zone Mortalis pack, read once."""

from functools import cache

from rulesdata.loader import load, pack_folder
from rulesdata.zone_mortalis.schema import ZoneMortalisPack
from rulesdata.zone_mortalis.tables import derived_tables


@cache
def pack() -> ZoneMortalisPack:
    return load(pack_folder("zone-mortalis"), ZoneMortalisPack, derived_tables)


def figure(rule: str, name: str) -> int:
    return pack().rules[rule].figures[name]
