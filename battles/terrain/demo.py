"""An example shelf of terrain, and each theatre's example layouts."""

from battles.terrain.catalogue import catalogue_of
from battles.terrain.document import Tabletop
from battles.terrain.services import add_terrain, save_layout
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player

ORDER = 25


def load(player: Player) -> None:
    # Examples mixed into a real list would turn up on its owner's tables.
    wants_shelf = not player.terrain.exists()
    for theatre in theatres():
        catalogue = catalogue_of(theatre)
        for line in catalogue.example_shelf() if wants_shelf else ():
            add_terrain(owner=player, **line)
        for key, name, table, pieces in catalogue.example_layouts():
            if not player.layouts.filter(example=key).exists():
                tabletop = Tabletop(table, pieces)
                save_layout(
                    owner=player, name=name, theatre=theatre, tabletop=tabletop, example=key
                )
