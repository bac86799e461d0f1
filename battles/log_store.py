"""Reading a battle's log in one query, however long it is.

Entries are not rewritten, so each process keeps its parsed logs and fetches only the tail.
"""

import threading
from collections import OrderedDict
from typing import Any

from battles.log import Entry, Happening, Note, Undo
from battles.models import FORMAT, Battle, Event
from battles.theatres.base import Theatre, theatres
from hivewar_site.prepared import Prepared
from hivewar_site.stored import reading, require_format

PLAY = "play."
"""Starts the stored kind of every happening of play; any other kind is a note."""
LOGS_KEPT = 200
COLUMNS = (
    "pk", "public_id", "kind", "data", "format", "side", "actor__name", "created_at", "audience",
    "by_app", "replaces",
)  # fmt: skip

_logs: OrderedDict[object, tuple[int, tuple[Entry, ...]]] = OrderedDict()
_lock = threading.Lock()
_events = Prepared(
    lambda battle, since: Event.objects.filter(battle=battle, pk__gte=since).values_list(*COLUMNS)
)


def kinds_of(theatre: Theatre) -> dict[str, type[Happening]]:
    return {Undo.KIND: Undo, **theatre.happenings()}


def entries_of(battle: Battle, names: tuple[str, ...]) -> tuple[Entry, ...]:
    """The whole log, every audience's. Only `visibility.view_of` may pass it on.

    `names` are the seated players', so that every process forgets one that has been changed.
    """
    # Reissuing a seat takes its secret entries from their audience, and raises this version.
    key = battle.public_id, battle.terms_version, names
    last_pk, known = _logs.get(key, (0, ()))
    rows = _events(battle.pk, last_pk)
    if known and rows and rows[0][1] == known[-1].id:
        rows = rows[1:]
    elif known:
        # What was read last time belonged to a transaction that was then rolled back.
        last_pk, known, rows = 0, (), _events(battle.pk, 0)
    kinds = kinds_of(theatres()[battle.theatre])
    entries = known + tuple(_entry(row, kinds) for row in rows)
    with _lock:
        _logs[key] = (rows[-1][0] if rows else last_pk, entries)
        _logs.move_to_end(key)
        if len(_logs) > LOGS_KEPT:
            _logs.popitem(last=False)
    return entries


def _entry(row: tuple[Any, ...], kinds: dict[str, type[Happening]]) -> Entry:
    _, public_id, kind, data, stored_format, *rest = row
    with reading("log entry"):
        require_format("log entry", stored_format, FORMAT)
        model = kinds[kind.removeprefix(PLAY)] if kind.startswith(PLAY) else Note
        return Entry(public_id, model.model_validate(data), *rest)
