"""Writes to a player's terrain and layouts."""

from typing import Any

from django.db import transaction

from battles.terrain.document import Tabletop
from battles.terrain.models import Layout, OwnedTerrain
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.stored import UnreadableDocument
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale

MOST_LINES = 100
MOST_LAYOUTS = 200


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
