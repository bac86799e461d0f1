"""The installed sets, and their definitions, which each process loads once and shares."""

import gc
import threading
from dataclasses import asdict
from functools import cache
from pathlib import Path

from django.db import transaction

from hivewar_site import tuning
from rosters.armydata import store
from rosters.armydata.models import DataSet
from rosters.armydata.store import DataUnavailable, Packed
from rosters.engine.audit import audit
from rosters.engine.data import GameData
from rosters.files.army_data import Reading, read_path, root_of

__all__ = ["DataUnavailable", "example_set", "game_data", "installed", "newest_for"]

EXAMPLE_FOLDER = Path(__file__).parent / "example"
# An update's preview needs two sets at once.
MOST_LOADED = 4

_loaded: dict[str, GameData] = {}
"""The least recently used comes first."""
_looking = threading.Lock()
_loading = threading.Lock()


def game_data(digest: str) -> GameData:
    """Raises `DataUnavailable`. A set that is in memory never waits for one that is loading."""
    if (data := _recall(digest)) is not None:
        return data
    with _loading:
        if (data := _recall(digest)) is None:
            data = _load(digest)
            with _looking:
                _loaded[digest] = data
                if len(_loaded) > MOST_LOADED:
                    del _loaded[next(iter(_loaded))]
        return data


def unload(digest: str) -> None:
    with _looking:
        _loaded.pop(digest, None)


def installed() -> list[DataSet]:
    """Newest first, and then the built-in example."""
    sets = list(DataSet.objects.all())
    if not any(is_built_in(each) for each in sets):
        example_set()
        return list(DataSet.objects.all())
    return sets


def newest_for(game_id: str) -> DataSet | None:
    return next((each for each in installed() if each.game_id == game_id), None)


def example_set() -> DataSet:
    """It is stored like any set, so that its rosters outlive a release that changes it."""
    reading, packed = _example()
    found = DataSet.objects.filter(digest=packed.digest).first()
    return found or shelve(reading, packed, origin="Hive War")[0]


def is_built_in(data_set: DataSet) -> bool:
    """True of this release's example, and not of an earlier one's."""
    return data_set.digest == _example()[1].digest


def shelve(reading: Reading, packed: Packed, *, origin: str) -> tuple[DataSet, bool]:
    """The set with this content, and whether it is new."""
    system, *catalogues = map(root_of, reading.documents)
    fields = {
        "game_id": system["id"],
        "game_name": " ".join(system.get("name", "").split())[:200] or "Unnamed game",
        "origin": origin[:200],
        "is_example": packed.digest == _example()[1].digest,
        "files": len(reading.documents),
        "factions": sum(catalogue.get("library") != "true" for catalogue in catalogues),
        "left_out": reading.left_out,
        "audit": [asdict(finding) for finding in audit(reading.documents)],
    }
    with transaction.atomic():
        store.lock(packed.digest)
        data_set, is_new = DataSet.objects.get_or_create(digest=packed.digest, defaults=fields)
        try:
            store.write(packed)
        except OSError:
            store.delete(packed.digest)
            raise
    return data_set, is_new


@cache
def _example() -> tuple[Reading, Packed]:
    reading = read_path(EXAMPLE_FOLDER)
    return reading, store.pack(reading.documents)


def _recall(digest: str) -> GameData | None:
    with _looking:
        if digest in _loaded:
            _loaded[digest] = _loaded.pop(digest)
        return _loaded.get(digest)


def _load(digest: str) -> GameData:
    example, packed = _example()
    if digest == packed.digest:
        return GameData(example.documents)
    # A full collection walks the whole set.
    tuning.collect_seldom()
    # Nothing made here is garbage, and the collector would go over it again and again.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return GameData(store.read(digest))
    finally:
        if was_collecting:
            gc.enable()
