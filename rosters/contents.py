"""The revisions that this process used last, parsed.

Each save gives its revision a random stamp, and contents are found by that alone. A save that is
rolled back, or made by another process, can therefore never be mistaken for the one in hand.
"""

import threading
from functools import cached_property

from rosters.builder.draft import Draft
from rosters.source.document import Source
from rosters.source.stored import ARMIES, SOURCES
from rulesdata.army import Army

MOST_KEPT = 32
"""Ten people editing, with room for the states that another process has since replaced."""


class Contents:
    def __init__(self, source_document: bytes, army_document: bytes) -> None:
        self.source_document = source_document
        self.army_document = army_document
        self.draft: Draft | None = None

    @classmethod
    def of(cls, source: Source, army: Army, draft: Draft | None) -> "Contents":
        contents = cls(SOURCES.pack(source), ARMIES.pack(army))
        contents.source, contents.army, contents.draft = source, army, draft
        return contents

    @cached_property
    def source(self) -> Source:
        return SOURCES.unpack(self.source_document)

    @cached_property
    def army(self) -> Army:
        return ARMIES.unpack(self.army_document)


_kept: dict[str, Contents] = {}
"""The least recently used comes first."""
_lock = threading.Lock()


def recall(stamp: str) -> Contents | None:
    with _lock:
        if stamp in _kept:
            _kept[stamp] = _kept.pop(stamp)
        return _kept.get(stamp)


def keep(stamp: str, contents: Contents) -> Contents:
    with _lock:
        _kept[stamp] = contents
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
    return contents


def forget(stamp: str) -> None:
    with _lock:
        _kept.pop(stamp, None)
