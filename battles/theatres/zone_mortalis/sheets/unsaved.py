"""A battle that exists only to be printed: the Print sheets page's and `hivewar print`'s."""

from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.brief import Brief
from rulesdata.zone_mortalis.pack import pack


def unsaved_brief(mission: str, configuration: str, points: int | None, seed: str = "") -> Brief:
    """With no seed there is no terrain, and the board is left to be sketched on."""
    chosen = pack().missions.get(mission)
    return Brief(
        mission=mission,
        configuration=configuration or (chosen.configuration if chosen else ""),
        points_limit=points,
        pieces=generate(seed) if seed else (),
        conduits=chosen.conduits if chosen else (),
        seed=seed,
    )
