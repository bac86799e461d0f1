"""The kinds of district that a campaign's theatres offer."""

from collections.abc import Iterable

from battles.campaigns.hive.generator import Kind
from battles.theatres.base import theatres
from battles.theatres.campaigning import Campaigning


def hooks_of(theatre: str) -> Campaigning:
    found = theatres().get(theatre)
    return found.campaigning if found else Campaigning()


def kinds_of(allowed: Iterable[str]) -> list[Kind]:
    return [
        Kind(key, theatre, look_of(theatre, key), len(hooks_of(theatre).levels))
        for theatre in allowed
        for key in hooks_of(theatre).district_kinds
    ]


def kind_name(theatre: str, key: str) -> str:
    return hooks_of(theatre).district_kinds.get(key, key)


def look_of(theatre: str, key: str) -> str:
    """The scenery that draws it. A kind with none of its own is drawn as streets."""
    if key in hooks_of(theatre).tunnel_kinds:
        return "tunnels"
    return {"hab-blocks": "habs", "fortress": "fortress"}.get(key, "streets")
