"""A set's content in Django's storage: gzipped lines of JSON, a header and then each document."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from hivewar_site.locks import hold
from hivewar_site.writes import Refused
from rosters.files.army_data import Document

FOLDER = "army-data"
FORMAT = 1
_HEADER = json.dumps({"format": FORMAT}).encode()


class DataUnavailable(Refused):
    """A set's stored content is lost or damaged."""


@dataclass(frozen=True)
class Packed:
    digest: str
    content: bytes


def pack(documents: Sequence[Document]) -> Packed:
    """The digest depends on the documents alone, and not on their files' names, order or format."""
    lines = (json.dumps(each, sort_keys=True, separators=(",", ":")) for each in documents)
    body = "\n".join(lines).encode()
    content = gzip.compress(_HEADER + b"\n" + body, compresslevel=4, mtime=0)
    return Packed(hashlib.sha256(body).hexdigest(), content)


def lock(digest: str) -> None:
    """Keeps others from writing or deleting this content until the transaction ends."""
    hold(f"army data {digest}")


def write(packed: Packed) -> None:
    """Call it under `lock`. It mends a damaged copy."""
    with suppress(DataUnavailable):
        _lines(packed.digest)
        return
    delete(packed.digest)
    default_storage.save(_name(packed.digest), ContentFile(packed.content))


def delete(digest: str) -> None:
    default_storage.delete(_name(digest))


def read(digest: str) -> list[Document]:
    strings: dict[str, str] = {}

    # Most values are ids and words that recur thousands of times.
    def share_strings(node: dict[str, Any]) -> dict[str, Any]:
        for key, value in node.items():
            if type(value) is str:
                node[key] = strings.setdefault(value, value)
        return node

    return [json.loads(line, object_hook=share_strings) for line in _lines(digest)]


def _lines(digest: str) -> list[bytes]:
    lost = DataUnavailable(
        "This set of army data is missing from the site's files, or damaged. The site's admin can "
        "mend it by installing the same data again."
    )
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise lost
    try:
        with default_storage.open(_name(digest)) as file:
            header, _, body = gzip.decompress(file.read()).partition(b"\n")
    except (OSError, EOFError, zlib.error) as error:
        raise lost from error
    if header != _HEADER and header.startswith(b'{"format"'):
        raise DataUnavailable("This set of army data was stored by a newer version of Hive War.")
    if hashlib.sha256(body).hexdigest() != digest:
        raise lost
    return body.split(b"\n")


def _name(digest: str) -> str:
    return f"{FOLDER}/{digest}.jsonl.gz"
