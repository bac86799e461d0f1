"""Installing and removing sets."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from django.db import transaction
from django.db.models import ForeignObjectRel, ProtectedError

from hivewar_site.writes import Refused
from rosters.armydata import library, store
from rosters.armydata.download import download
from rosters.armydata.games import GAMES, Game, game_named
from rosters.armydata.models import DataSet
from rosters.files import FileRefused, plain_name
from rosters.files.army_data import Progress, read_path


class Outcome(NamedTuple):
    data_set: DataSet
    is_new: bool
    left_out: list[str]
    """Of these files, which need not be those that the set was first installed from."""

    @property
    def sentence(self) -> str:
        if self.is_new:
            return f"Installed {self.data_set}."
        return f"This data is already installed, as {self.data_set}. Nothing was changed."


def _quiet(percent: int, step: str) -> None:
    pass


def install(source: str | Path, *, progress: Progress = _quiet) -> DataSet:
    return add(source, progress=progress).data_set


def add(source: str | Path, *, origin: str = "", progress: Progress = _quiet) -> Outcome:
    """Installs a known game by name, a folder or a zip: all of it, or nothing and `Refused`."""
    try:
        # A folder that shares a game's name is the folder: nobody expects a download from that.
        if isinstance(source, Path) or (source and Path(source).exists()):
            path = Path(source)
            return _add_path(path, origin or plain_name(path.resolve().name), progress)
    except OSError as error:
        raise Refused(f"That cannot be read: {error.strerror}.") from error
    if game := game_named(source):
        return add_game(game, progress=progress)
    names = ", ".join(f"“{game.name}”" for game in GAMES)
    raise Refused(f"“{source}” is not a folder, a zip or a known game ({names}).")


def add_game(game: Game, *, progress: Progress = _quiet) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="hivewar-data-") as folder:
        archive = Path(folder, "archive.zip")
        with archive.open("wb") as file:
            download(game, file, _stretch(progress, 0, 40))
        return _add_path(archive, game.repository, _stretch(progress, 40, 100))


def remove(data_set: DataSet) -> None:
    if library.is_built_in(data_set):
        raise Refused("The example is part of Hive War, and cannot be removed.")
    with transaction.atomic():
        # After the full lock, no roster can be committed onto the set.
        DataSet.objects.select_for_update().filter(pk=data_set.pk).first()
        try:
            DataSet.objects.filter(pk=data_set.pk).delete()
        except ProtectedError as error:
            raise Refused(
                f"{data_set} cannot be removed: a roster uses it, now or in its history."
            ) from error
        transaction.on_commit(lambda: _discard(data_set.digest))


def digests_in_use() -> set[str]:
    """Of the sets that anything refers to, and so cannot be removed."""
    return {
        digest
        for relation in DataSet._meta.get_fields(include_hidden=True)
        if isinstance(relation, ForeignObjectRel)
        for digest in relation.field.model._default_manager.order_by()
        .values_list(f"{relation.field.name}__digest", flat=True)
        .distinct()
        if digest
    }


def _discard(digest: str) -> None:
    with transaction.atomic():
        store.lock(digest)
        if not DataSet.objects.filter(digest=digest).exists():
            store.delete(digest)
            library.unload(digest)


def _add_path(path: Path, origin: str, progress: Progress) -> Outcome:
    try:
        reading = read_path(path, _stretch(progress, 0, 80))
    except FileRefused as refusal:
        raise Refused(str(refusal)) from refusal
    progress(80, "Packing")
    packed = store.pack(reading.documents)
    progress(90, "Checking links")
    try:
        return Outcome(*library.shelve(reading, packed, origin=origin), reading.left_out)
    except OSError as error:
        raise Refused(f"The data could not be saved: {error.strerror}.") from error


def _stretch(progress: Progress, start: int, end: int) -> Progress:
    return lambda percent, step: progress(start + (end - start) * percent // 100, step)
