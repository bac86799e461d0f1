"""The keywords and categories that the terrain rules ask about."""

from collections.abc import Iterable

EXPOSED, LIGHT, DENSE = CATEGORIES = ("exposed", "light", "dense")
KEYWORDS = ("INFANTRY", "BEASTS", "SWARM", "MOBILE", "FLY", "MONSTER", "VEHICLE")
OTHER = "OTHER"
"""Ours, for a model known to have none of those, such as a MOUNTED one."""
CHOICES = (*KEYWORDS, OTHER)
ON_FOOT = frozenset({"INFANTRY", "BEASTS", "SWARM"})
"""Those that take cover in an area, hide, and pass through floors."""


def keywords_in(words: Iterable[str]) -> frozenset[str]:
    """Army data writes Beast where the rules write BEASTS, so a final S is ignored."""
    stems = {word.strip().upper().removesuffix("S") for word in words}
    return frozenset(each for each in KEYWORDS if each.removesuffix("S") in stems)
