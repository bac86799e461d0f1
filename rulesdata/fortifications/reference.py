"""Buildings and Fortifications has only rules and tables, which need no entries of its own."""

from rulesdata.fortifications.pack import pack
from rulesdata.reference.entries import Reference


def reference() -> Reference:
    return Reference(pack(), ())
