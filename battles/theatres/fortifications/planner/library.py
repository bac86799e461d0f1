"""A player's own datafaxes. A battle takes a copy, so nothing here changes one."""

from django.db import transaction

from battles.theatres.fortifications.models import SavedDatafax
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.writes import Refused, Stale
from rulesdata.fortifications.documents import dump_datafax, load_datafax, stamp
from rulesdata.fortifications.structures import KINDS, Datafax

MOST_DATAFAXES = 200


def library_of(player: Player | None, kind: str = "") -> dict[str, Datafax]:
    """By id, in order of name."""
    rows = SavedDatafax.objects.filter(owner=player).order_by("pk") if player else ()
    saved = [(row.public_id, load_datafax(row.document)) for row in rows]
    saved.sort(key=lambda each: each[1].name.casefold())
    return {key: datafax for key, datafax in saved if kind in ("", datafax.kind)}


def datafax_of(player: Player, key: str, kind: str = "") -> Datafax:
    datafax = library_of(player, kind).get(key)
    if datafax is None:
        raise Refused("Choose a datafax from your library.")
    return datafax


@transaction.atomic
def keep(player: Player, datafax: Datafax, *, key: str = "", seen: str = "") -> None:
    """Without `key`, it takes the place of one of the same kind and name."""
    if not datafax.name:
        raise Refused("Give the datafax a name, to find it by in your library.")
    locking(Player.objects.filter(pk=player.pk)).first()
    saved = library_of(player)
    if key and stamp(saved.get(key)) != seen:
        raise Stale(
            "This datafax has just been changed on another screen. Save again to replace it."
        )
    same = (k for k, d in saved.items() if (d.kind, d.name) == (datafax.kind, datafax.name))
    twin = next(same, "")
    if key and twin not in ("", key):
        raise Refused(f"You have another {KINDS[datafax.kind].lower()} called {datafax.name}.")
    if key or twin:
        rows = SavedDatafax.objects.filter(owner=player, public_id=key or twin)
        rows.update(document=dump_datafax(datafax))
    elif len(saved) >= MOST_DATAFAXES:
        raise Refused(f"A library holds at most {MOST_DATAFAXES} datafaxes. Delete one first.")
    else:
        SavedDatafax.objects.create(owner=player, document=dump_datafax(datafax))


def discard(player: Player, key: str) -> None:
    SavedDatafax.objects.filter(owner=player, public_id=key).delete()
