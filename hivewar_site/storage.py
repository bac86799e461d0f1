"""Stored files that are whole or absent, whenever the site is killed or the disk fills."""

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files.base import File
from django.core.files.storage import FileSystemStorage

UNFINISHED = ".unfinished"
# No write takes this long, so an older draft was left by a process that was killed.
ABANDONED_SECONDS = 60 * 60


class WholeFileStorage(FileSystemStorage):
    """Writes a draft out of sight, and gives it its name once all of it is on the disk."""

    def listdir(self, path: str | os.PathLike[str]) -> tuple[list[str], list[str]]:
        folders, files = super().listdir(os.fspath(path))
        return [folder for folder in folders if folder != UNFINISHED], files

    def _save(self, name: str, content: "File[Any]") -> str:
        draft_name = f"{UNFINISHED}/{secrets.token_hex(16)}"
        draft, folder = Path(self.path(draft_name)), Path(self.path(name)).parent
        self._make(folder)
        _sweep(draft.parent)
        try:
            super()._save(draft_name, content)  # type: ignore[misc]
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            while not _publish(draft, Path(self.path(name))):
                name = self.get_available_name(name)
        finally:
            with suppress(OSError):
                draft.unlink()
        # A row that names the file is about to be committed, and must not outlast it.
        _flush(folder)
        return name.replace("\\", "/")

    def _make(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make(folder.parent)
            folder.mkdir(self.directory_permissions_mode or 0o777, exist_ok=True)
            _flush(folder.parent)


def _publish(draft: Path, path: Path) -> bool:
    """False if the name has been taken. A rename would overwrite that file."""
    try:
        os.link(draft, path)
    except FileExistsError:
        return False
    except OSError:  # Memory sticks and some network shares have no links.
        if path.exists():
            return False
        draft.rename(path)
    return True


def _flush(folder: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # Not every file system can.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _sweep(drafts: Path) -> None:
    for draft in drafts.glob("*"):
        with suppress(OSError):
            # Not mtime, which an upload that was moved here brings with it.
            if time.time() - draft.stat().st_ctime > ABANDONED_SECONDS:
                draft.unlink()
