"""Replacing a battle's whole map, and keeping the earlier ones to bring back."""

from collections.abc import Iterable

from django.db.models import QuerySet

from battles.models import Battle
from battles.services.acting import Act
from battles.services.pieces import replace_pieces
from battles.table.pieces import Piece
from battles.terrain.document import FIELDS, Tabletop
from battles.terrain.models import EarlierMap, LaidMap

KEPT = {True: 5, False: 1}
"""How many earlier maps a battle keeps: of those edited by hand, and of the rest."""


def tabletop_of(battle: Battle) -> Tabletop:
    pieces = tuple(Piece("", **row) for row in battle.pieces.values(*FIELDS))
    return Tabletop((battle.table_width, battle.table_depth), pieces)


def is_edited(battle: Battle, tabletop: Tabletop) -> bool:
    return not LaidMap.objects.filter(battle=battle, fingerprint=tabletop.fingerprint).exists()


def earlier_maps(battle: Battle) -> QuerySet[EarlierMap]:
    return EarlierMap.objects.filter(battle=battle)


def lay_map(act: Act, pieces: Iterable[Piece], *, old_seed: str, by_hand: bool = False) -> bool:
    """Replace a battle's terrain, keeping what was there. True if that had been edited by hand."""
    battle, old = act.battle, tabletop_of(act.battle)
    was_edited = bool(old.pieces) and is_edited(battle, old)
    replace_pieces(act, pieces)
    new = tabletop_of(battle)
    if old.pieces and old != new:
        EarlierMap.objects.create(
            battle=battle, document=old.dump(), seed=old_seed, is_edited=was_edited
        )
        alike = earlier_maps(battle).filter(is_edited=was_edited)
        alike.filter(pk__in=list(alike.values_list("pk", flat=True))[KEPT[was_edited] :]).delete()
    fingerprint = "" if by_hand else new.fingerprint
    LaidMap.objects.update_or_create(battle=battle, defaults={"fingerprint": fingerprint})
    return was_edited and old != new
