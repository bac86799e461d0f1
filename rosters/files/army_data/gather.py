"""From a folder or a zip to one game system and its catalogues."""

import io
import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rosters.files.army_data.document import (
    DATA_FILE,
    SUFFIXES,
    Document,
    Node,
    NotArmyData,
    check_file_size,
    is_clutter,
    read_document,
    root_of,
)
from rosters.files.limits import MEGABYTE, FileRefused
from rosters.files.unpack import ZIP_MARKS, open_zip, printable, read_member

# The whole Heresy set is 42 files, 20 MB and about 90,000 parts.
MAX_FILES = 1_000
MAX_SET_BYTES = 400 * MEGABYTE
MAX_SET_PARTS = 2_000_000
MAX_ENTRIES = 20_000

Progress = Callable[[int, str], None]
"""Takes the percentage done, and a few words for the step under way."""


@dataclass(frozen=True)
class Reading:
    documents: list[Document]
    """The game system, then its catalogues in order of id."""
    left_out: list[str]
    """A sentence for each data file that is not among them."""


class _File(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def read_path(path: Path, progress: Progress = lambda percent, step: None) -> Reading:
    """Reads a folder, a zip or a lone game system. Raises `FileRefused`."""
    try:
        if path.is_dir():
            return _read_all(_files_under(path), progress)
        if not path.is_file():
            raise FileRefused(f"There is no folder or file at {printable(str(path))}.")
        with path.open("rb") as file:
            if not file.read(4).startswith(ZIP_MARKS):
                return _choose([(path.name, read_document(_read_file(path)))], [])
            with open_zip(file, DATA_FILE) as archive:
                return _read_all(_files_in(archive), progress)
    except OSError as error:
        raise FileRefused(f"{printable(path.name)} cannot be read: {error.strerror}.") from error


def _is_data(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not is_clutter(name)


def _read_file(path: Path) -> bytes:
    check_file_size(path.stat().st_size)
    return path.read_bytes()


def _files_under(folder: Path) -> list[_File]:
    files, entries = [], 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(f"{name}/")]
        entries += len(folders) + len(names)
        if entries > MAX_ENTRIES:
            raise FileRefused(f"The folder holds over {MAX_ENTRIES:,} files. Name one game's own.")
        for path in (Path(parent, name) for name in names if _is_data(name)):
            if path.is_file():
                name = path.relative_to(folder).as_posix()
                files.append(_File(name, path.stat().st_size, partial(_read_file, path)))
    return files


def _files_in(archive: zipfile.ZipFile) -> list[_File]:
    members = [member for member in archive.infolist() if _is_data(member.filename)]
    # GitHub puts everything in one folder, which is no help in a report.
    tops = {member.filename.partition("/")[0] + "/" for member in members}
    top = tops.pop() if len(tops) == 1 else ""
    return [
        _File(
            member.filename.removeprefix(top),
            member.file_size,
            partial(read_member, archive, member, DATA_FILE),
        )
        for member in members
    ]


def _read_all(files: list[_File], progress: Progress) -> Reading:
    if len(files) > MAX_FILES:
        raise FileRefused(f"There are {len(files):,} data files: the limit is {MAX_FILES:,}.")
    total = sum(file.size for file in files)
    _check_total(total, 0)
    found, left_out, done, unpacked, parts = [], [], 0, 0, 0
    for file in sorted(files, key=lambda file: file.name):
        name = printable(file.name)[-200:]
        progress(100 * done // (total or 1), f"Reading {PurePosixPath(name).name}")
        done += file.size
        try:
            data = file.read()
            unpacked += _unpacked_size(data)
            document = read_document(data)
        except FileRefused as refusal:
            # A repository has JSON of its own.
            if not (isinstance(refusal, NotArmyData) and name.lower().endswith(".json")):
                left_out.append(f"{name}: {refusal}")
        except OSError as error:
            left_out.append(f"{name}: The file cannot be read ({error.strerror}).")
        else:
            found.append((name, document))
            parts += _count_parts(root_of(document))
        _check_total(unpacked, parts)
    return _choose(found, left_out)


def _unpacked_size(data: bytes) -> int:
    if not data.startswith(ZIP_MARKS):
        return len(data)
    with open_zip(io.BytesIO(data), DATA_FILE) as archive:
        return min(sum(m.file_size for m in archive.infolist()), DATA_FILE.max_unpacked_bytes)


def _count_parts(node: Node) -> int:
    lists = (value for key, value in node.items() if isinstance(value, list) and key != "alias")
    return 1 + sum(_count_parts(member) for members in lists for member in members)


def _check_total(size: int, parts: int) -> None:
    if size > MAX_SET_BYTES:
        raise FileRefused(f"The data unpacks to over the limit of {MAX_SET_BYTES // MEGABYTE} MB.")
    if parts > MAX_SET_PARTS:
        raise FileRefused(f"The data has more than the limit of {MAX_SET_PARTS:,} parts.")


def _choose(found: list[tuple[str, Document]], left_out: list[str]) -> Reading:
    systems = {root_of(each)["id"]: name for name, each in found if "gameSystem" in each}
    if len(systems) > 1:
        raise FileRefused(
            f"There are {len(systems)} game systems here ({', '.join([*systems.values()][:5])}). "
            "Install one game at a time."
        )
    if not systems:
        lack = (
            "There are catalogues here, but no game system. Add the game's .gst, .gstz or .json "
            "file, which every catalogue needs."
            if found
            else f"There is no army data here. {DATA_FILE.choose}"
        )
        raise FileRefused(" ".join([lack, *left_out[:3]]))
    [game_id] = systems

    kept: dict[tuple[bool, str], tuple[str, Document]] = {}
    for name, document in sorted(found, key=_freshness, reverse=True):
        root = root_of(document)
        key = ("catalogue" in document, root["id"])
        if root.get("gameSystemId", game_id) != game_id and "catalogue" in document:
            left_out.append(f"{name}: This catalogue is for another game.")
        elif key not in kept:
            kept[key] = name, document
        elif kept[key][1] != document:
            left_out.append(f"{name}: {kept[key][0]} is another version of it, and is used.")
    return Reading([kept[key][1] for key in sorted(kept)], sorted(left_out))


def _freshness(file: tuple[str, Document]) -> tuple[int, bool, int]:
    """The higher revision, then JSON, which repositories are moving to, then not a backup."""
    name, document = file
    revision = root_of(document).get("revision", "").strip()
    number = int(revision) if revision.isdecimal() and len(revision) < 10 else 0
    return number, name.lower().endswith(".json"), -name.count("/")
