"""Writes to a player's terrain and layouts, and the laying of a whole map in a battle."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from battles.models import Battle
from battles.services.acting import Act
from battles.services.pieces import replace_pieces
from battles.table.pieces import Piece
from battles.terrain.document import FIELDS, Tabletop
from battles.terrain.models import EarlierMap, LaidMap, Layout, OwnedTerrain
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.stored import UnreadableDocument
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale

MOST_LINES = 100
MOST_LAYOUTS = 200
KEPT = {True: 5, False: 1}
"""How many earlier maps a battle keeps: of those edited by hand, and of the rest."""


def _lock(owner: Player) -> None:
    locking(Player.objects.filter(pk=owner.pk)).first()


@transaction.atomic
def add_terrain(*, owner: Player, **details: Any) -> OwnedTerrain:
    _lock(owner)
    if owner.terrain.count() >= MOST_LINES:
        raise Refused(f"A terrain list holds {MOST_LINES} lines. Put like pieces on one line.")
    return OwnedTerrain.objects.create(owner=owner, **details)


def change_terrain(*, line: OwnedTerrain, seen: int, **details: Any) -> None:
    as_seen = OwnedTerrain.objects.filter(pk=line.pk, version=seen)
    if not as_seen.update(version=seen + 1, **details):
        raise Stale("This piece was changed on another screen. Save again to overwrite that.")


def remove_terrain(*, line: OwnedTerrain) -> None:
    OwnedTerrain.objects.filter(pk=line.pk).delete()


@transaction.atomic
def save_layout(
    *, owner: Player, name: str, theatre: str, tabletop: Tabletop, example: str = ""
) -> Layout:
    if not tabletop.pieces:
        raise Refused("There is no terrain on the map to save.")
    _lock(owner)
    if owner.layouts.count() >= MOST_LAYOUTS:
        raise Refused(f"You have {MOST_LAYOUTS} layouts, which is the most. Delete one first.")
    return Layout.objects.create(
        owner=owner, name=name, theatre=theatre, document=tabletop.dump(), example=example
    )


def copy_layout(*, layout: Layout, owner: Player) -> Layout:
    tabletop = opened(layout.document)
    return save_layout(owner=owner, name=layout.name, theatre=layout.theatre, tabletop=tabletop)


def rename_layout(*, layout: Layout, name: str) -> None:
    Layout.objects.filter(pk=layout.pk).update(name=name)


def share_layout(*, layout: Layout, is_shared: bool) -> None:
    """A link that has been withdrawn never works again."""
    row = Layout.objects.filter(pk=layout.pk)
    if is_shared:
        row.filter(share_token="").update(share_token=new_token())
    else:
        row.update(share_token="")


def delete_layout(*, layout: Layout) -> None:
    Layout.objects.filter(pk=layout.pk).delete()


def opened(document: dict[str, Any]) -> Tabletop:
    try:
        return Tabletop.load(document)
    except UnreadableDocument as error:
        raise Refused(str(error)) from error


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
