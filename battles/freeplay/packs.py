from rulesdata.reference.shelf import references
from rulesdata.schema import Pack


def pack_of(theatre: str) -> Pack:
    return references()[theatre].pack
