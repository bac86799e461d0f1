"""The site's stored files, reached only through Django's storage."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from hivewar_site.backups.archive import Archive
from hivewar_site.writes import Refused

# PDFs are printed again on demand, and an upload lasts only until its job has read it.
TRANSIENT_FOLDERS = {"pdf-cache", "uploads"}

logger = logging.getLogger(__name__)


def stored(folder: str = "") -> set[str]:
    if not folder and settings.DATA_DIR.is_relative_to(Path(settings.MEDIA_ROOT)):
        raise Refused("HIVEWAR_FILES_DIR holds the data folder. Give it a folder of its own.")
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return set()
    # A name with a dot in front is a file still being written, or the system's own.
    found = {folder + name for name in names if not name.startswith(".")}
    kept = (name for name in folders if name not in TRANSIENT_FOLDERS and name[0] != ".")
    return found.union(*(stored(f"{folder}{name}/") for name in kept if name != "lost+found"))


@contextmanager
def brought_in(archive: Archive) -> Iterator[None]:
    """Store the archive's files, and put everything back as it was if the block fails."""
    with ExitStack() as copies, ExitStack() as undo:
        for name, part in archive.manifest.files.items():
            if not default_storage.exists(name):
                undo.callback(discard, [name])
            elif _digest(name) == part.sha256:
                continue
            else:
                copy = copies.enter_context(TemporaryFile(dir=settings.DATA_DIR))
                with default_storage.open(name) as earlier:
                    copyfileobj(earlier, copy)
                undo.callback(_put, name, copy)
            with archive.open(name) as content:
                _put(name, content)
        yield
        undo.pop_all()


def discard(names: Iterable[str]) -> None:
    for name in names:
        try:
            default_storage.delete(name)
        except OSError as error:
            logger.warning("%s is no longer needed, but could not be deleted: %s", name, error)


def _digest(name: str) -> str:
    digest = hashlib.sha256()
    with default_storage.open(name) as file:
        for chunk in file.chunks():
            digest.update(chunk)
    return digest.hexdigest()


def _put(name: str, content: IO[bytes]) -> None:
    default_storage.delete(name)
    if (saved := default_storage.save(name, File(content))) != name:
        default_storage.delete(saved)
        raise Refused(f"The site's storage would not keep a file under the name {name}.")
