"""The backup's format: a zip of `manifest.json`, `rows/TABLE.jsonl` and `files/NAME`."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from pydantic import AwareDatetime, BaseModel, Field

from hivewar_site.backups import rows, schema
from hivewar_site.environment import SHORTEST_KEY
from hivewar_site.writes import Refused

FORMAT = 1
MANIFEST = "manifest.json"
CHUNK = 2**20
LARGEST_MANIFEST = LONGEST_LINE = 128 * 2**20
# Rows shrink about tenfold in a zip, and files hardly at all.
MOST_SHRINKAGE = 200
ALWAYS_PLAUSIBLE = 64 * 2**20

_ZIP_FAULTS = (BadZipFile, EOFError, NotImplementedError, OSError, RuntimeError, zlib.error)
_ROW_FAULTS = (ArithmeticError, KeyError, TypeError, ValidationError, ValueError)
_UNSAFE = re.compile(r"[\x00-\x1f\x7f\\:\ud800-\udfff]")


class Part(BaseModel):
    size: int
    sha256: str


class Table(Part):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    product: str = "hivewar"
    format: int = FORMAT
    version: str = Field(pattern=r"^[\w.+!-]{1,40}$")
    made_at: AwareDatetime
    migrations: list[tuple[str, str]] = Field(min_length=1)
    secret_key: str | None = Field(min_length=SHORTEST_KEY)
    """None where HIVEWAR_SECRET_KEY gave it."""
    key_digest: str
    tables: dict[str, Table]
    files: dict[str, Part]
    left_out: list[str] = []
    """Files that the site had already lost, or whose names could not be restored."""

    @property
    def summary(self) -> str:
        count, files = sum(table.rows for table in self.tables.values()), len(self.files)
        return f"{count:,} rows and {files:,} file{'' if files == 1 else 's'}"

    @property
    def shortfall(self) -> str:
        """A sentence, or nothing for a backup that has every file."""
        if not self.left_out:
            return ""
        count, first = len(self.left_out), self.left_out[0]
        return f"The backup lacks {count:,} of the site's files, such as {first!r}."


def rows_path(table: str) -> str:
    return f"rows/{table}.jsonl"


def file_path(name: str) -> str:
    return f"files/{name}"


def seal(manifest: bytes) -> bytes:
    """The zip's comment, which vouches for the manifest as that does for the rest."""
    return b"hivewar sha256 " + hashlib.sha256(manifest).hexdigest().encode()


def is_safe(name: str) -> bool:
    """It stays inside the storage on every system."""
    return not _UNSAFE.search(name) and all(
        part.strip(". ") and len(part.encode()) < 256 for part in name.split("/")
    )


class Archive:
    """A backup that has been read from end to end and found whole. Raises `Refused` otherwise."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        if file.read(2) != b"PK":
            raise _not_a_backup()
        with _reading("it is cut short, or its index cannot be read"):
            self._zip = ZipFile(file)
        self._check_index(size)
        self.manifest = self._read_manifest()
        self.migrations = frozenset(self.manifest.migrations)
        if schema.unknown(self.migrations):
            raise _newer()
        self.models = schema.models_at(self.migrations)
        if self.models.keys() != self.manifest.tables.keys():
            raise _damaged("its tables are not those of its release")
        for name, table in self.manifest.tables.items():
            self._check_part(rows_path(name), table)
            self._check_rows(name, table)
        for name, part in self.manifest.files.items():
            self._check_part(file_path(name), part)

    def lines(self, table: str) -> Iterator[bytes]:
        with self._zip.open(rows_path(table)) as member:
            yield from iter(lambda: member.readline(LONGEST_LINE), b"")

    def open(self, name: str) -> IO[bytes]:
        return self._zip.open(file_path(name))

    def _check_index(self, size: int) -> None:
        members = self._zip.infolist()
        if MANIFEST not in self._zip.namelist():
            raise _not_a_backup()
        if not all(is_safe(member.orig_filename) for member in members):
            raise Refused("That backup names a file outside the site's own folder.")
        unpacked = sum(member.file_size for member in members)
        too_much = unpacked > max(ALWAYS_PLAUSIBLE, size * MOST_SHRINKAGE)
        if too_much or self._zip.getinfo(MANIFEST).file_size > LARGEST_MANIFEST:
            raise Refused(
                f"That backup would unpack to {unpacked >> 20:,} MB, which no real one does."
            )
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise _damaged("it has been packed again by another program")

    def _read_manifest(self) -> Manifest:
        with _reading("its manifest cannot be read"), self._zip.open(MANIFEST) as member:
            text = member.read(LARGEST_MANIFEST)
            found = json.loads(text)
            if not isinstance(found, dict) or found.get("product") != "hivewar":
                raise _not_a_backup()
            if found["format"] > FORMAT:
                raise _newer()
            manifest = Manifest.model_validate(found)
        if self._zip.comment != seal(text):
            raise _damaged("it has been changed since it was made")
        # A newer release may store new kinds of document without a migration.
        if _numbers(manifest.version) > _numbers(version("hivewar")):
            raise _newer()
        listed = [MANIFEST, *map(rows_path, manifest.tables), *map(file_path, manifest.files)]
        if sorted(listed) != sorted(self._zip.namelist()):
            raise _damaged("it does not hold what its manifest lists")
        return manifest

    def _check_part(self, path: str, part: Part) -> None:
        digest, fault = hashlib.sha256(), f"{path} does not match its checksum"
        with _reading(fault), self._zip.open(path) as member:
            while chunk := member.read(CHUNK):
                digest.update(chunk)
        if (self._zip.getinfo(path).file_size, digest.hexdigest()) != (part.size, part.sha256):
            raise _damaged(fault)

    def _check_rows(self, name: str, table: Table) -> None:
        known, fault = rows.fields_of(self.models[name]), f"the rows of {name} cannot be read"
        if sorted(known) != sorted(table.columns):
            raise _damaged(fault)
        fields = [known[column] for column in table.columns]
        with _reading(fault):
            count = sum(1 for line in self.lines(name) if rows.parse(fields, line))
        if count != table.rows:
            raise _damaged(fault)


@contextmanager
def _reading(fault: str) -> Iterator[None]:
    try:
        yield
    except (*_ZIP_FAULTS, *_ROW_FAULTS) as error:
        raise _damaged(fault) from error


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", release)[:3]]


def _damaged(fault: str) -> Refused:
    return Refused(f"That backup is damaged: {fault}.")


def _not_a_backup() -> Refused:
    return Refused("That file is not a Hive War backup.")


def _newer() -> Refused:
    return Refused("That backup was made by a newer release of Hive War. Upgrade this one first.")
