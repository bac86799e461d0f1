"""The Terrain pack has only rules and tables, which need no entries of their own."""

from rulesdata.reference.entries import Reference
from rulesdata.terrain_40k.pack import pack


def reference() -> Reference:
    return Reference(pack(), ())
