"""The zip of a player's data, written to disk an item at a time."""

import shutil
from collections.abc import Iterator
from decimal import Decimal
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.template.loader import render_to_string
from django.utils import timezone
from pydantic_core import to_json

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal import personal_modules

FORMAT = 1
DOCUMENT = "data.json"
BATCH = 20
"""How many large rows are in memory at once."""

Item = dict[str, Any]


class Archive:
    """Takes the files that stand beside the document. Each method gives back the path."""

    def __init__(self, target: ZipFile) -> None:
        self._zip = target

    def add(self, path: str, content: bytes | str) -> str:
        self._zip.writestr(path, content)
        return path

    def add_json(self, path: str, content: Any) -> str:
        return self.add(path, to_json(content, indent=1))

    def add_stored(self, path: str, stored: str) -> str | None:
        """None if the file has gone, as after restoring a database without its folder."""
        try:
            with default_storage.open(stored) as file:
                return self.add(path, file.read())
        except FileNotFoundError:
            return None


def fields_of(row: object, names: str) -> Item:
    """Every field is asked for by name, so that no token can slip in."""
    return {name: getattr(row, name) for name in names.split()}


def number(value: Decimal | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value == int(value) else float(value)


def write_archive(player: Player, target: IO[bytes]) -> None:
    # A zip takes one member at a time, so the document waits in a file of its own.
    with ZipFile(target, "w", ZIP_DEFLATED) as zipped, TemporaryFile() as document:
        archive = Archive(zipped)
        archive.add("README.txt", render_to_string("accounts/download_readme.txt"))
        document.write(b'{\n"format": %d,\n"made_at": %b' % (FORMAT, to_json(timezone.now())))
        for module in personal_modules():
            for key, value in module.export(player, archive).items():
                document.write(b",\n%b: " % to_json(key))
                document.writelines(_pieces(value))
        document.write(b"\n}\n")
        document.seek(0)
        with zipped.open(DOCUMENT, "w") as member:
            shutil.copyfileobj(document, member)


def _pieces(value: Any) -> Iterator[bytes]:
    if not isinstance(value, Iterator):
        yield to_json(value, indent=1)
        return
    yield b"["
    for index, item in enumerate(value):
        yield (b",\n" if index else b"\n") + to_json(item, indent=1)
    yield b"]"
