"""Uploaded files, stored once under their digest however many rosters come from them.

Storage has no lock, so an upload and a deletion of the same file can cross. Each looks again
after it has acted, and whichever is later puts the file back.
"""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from hivewar_site.accounts.models import Player
from rosters.models import Revision, Step

AT_ONCE = 8
"""The files held in memory while they might have to be put back."""


def keep_original(data: bytes) -> str:
    stored = f"rosters/{hashlib.sha256(data).hexdigest()}"
    _store(stored, data)
    transaction.on_commit(lambda: _store(stored, data), robust=True)
    return stored


def originals_of(owner: Player) -> set[str]:
    return _named(roster__owner=owner)


def release_originals(names: Collection[str]) -> None:
    """Once the write commits, deletes those that nothing refers to any more."""
    transaction.on_commit(lambda: _delete_unused(names), robust=True)


def _delete_unused(names: Collection[str]) -> None:
    unused = sorted(set(names) - _named(file__in=names))
    for start in range(0, len(unused), AT_ONCE):
        held: dict[str, bytes] = {}
        for name in unused[start : start + AT_ONCE]:
            with suppress(FileNotFoundError), default_storage.open(name) as file:
                held[name] = file.read()
            default_storage.delete(name)
        for name in _named(file__in=list(held)):
            _store(name, held[name])


def _named(**where: Any) -> set[str]:
    return {
        name
        for rows in (Revision.objects.filter(**where), Step.objects.filter(**where))
        for name in rows.exclude(file="").order_by().values_list("file", flat=True).distinct()
    }


def _store(name: str, data: bytes) -> None:
    if not default_storage.exists(name):
        saved = default_storage.save(name, ContentFile(data))
        if saved != name:  # The same file has just arrived from someone else.
            default_storage.delete(saved)
