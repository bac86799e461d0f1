"""Names for ruins and seeds, short enough to call across a table."""

from collections.abc import Iterator

from battles.table.chance import Chance


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


EPITHETS = _words(
    "Ashen Black Blind Broken Burnt Cinder Cold Copper Crooked Debtors' Drowned Dust Fallen "
    "Gallows Gilded Grey Gutted Hollow Iron Lantern Last Leaning Martyrs' Old Pale Paupers' "
    "Pilgrim Red Rust Salt Scorched Silent Slag Smoke Soot Split Tallow Tithe Weeping Widows'"
)
LANDMARKS = _words("Basilica Belfry Citadel Minster Palace Spire Tower Tribunal")
PLACES = _words(
    "Almshouse Arcade Archive Armoury Barracks Baths Chantry Chapel Cistern Cloister Court Crypt "
    "Customs Depot Exchange Forge Foundry Gaol Garrison Gate Granary Hab Hall Hospice Kiln "
    "Library Market Mill Mint Ossuary Press Pumps School Shrine Silo Smelter Station Vault "
    "Works Yard"
)
MOST_RUINS = 30
"""On any table. There are words enough for these."""


def ruin_names(chance: Chance) -> Iterator[str]:
    """No word comes twice, and the first name suits the tallest ruin."""
    places = (chance.one_of(LANDMARKS), *chance.shuffled(PLACES))
    return map(" ".join, zip(chance.shuffled(EPITHETS), places, strict=False))


def seed_from(entropy: str) -> str:
    """Such as "salt-foundry-417"."""
    chance = Chance(entropy)
    words = f"{chance.one_of(EPITHETS)}-{chance.one_of(PLACES)}-{chance.whole(100, 999)}"
    return words.lower().replace("'", "")
