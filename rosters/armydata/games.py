"""The games whose data can be downloaded. Nothing else ever is."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Game:
    slug: str
    name: str
    repository: str
    game_id: str
    """The id of its game system, by which a set from a folder or a zip is known too."""


HERESY = Game(
    "heresy", "Heresy 3rd edition", "BSData/horus-heresy-3rd-edition", "sys-9fe4-1dc3-b7c2-73cf"
)
GAMES = (
    HERESY,
    Game("titanicus", "Adeptus Titanicus", "BSData/adeptus-titanicus", "975a-00f4-df37-b565"),
    Game("40k", "40k 11th edition", "BSData/wh40k-11e", "sys-352e-adc2-7639-d610"),
)


def game_named(name: str) -> Game | None:
    """By its name, its short name or its repository, however spaced or capitalised."""
    for game in GAMES:
        names = (game.slug, game.name, game.repository, game.repository.partition("/")[2])
        if _plain(name) in map(_plain, names):
            return game
    return None


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())
