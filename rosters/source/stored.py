"""Sources and armies as the bytes that a revision keeps: compressed JSON, with a format version."""

import json
import zlib
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from hivewar_site.stored import reading, require_format
from rosters.source import document
from rulesdata import army

Content = TypeVar("Content")


class Codec(Generic[Content]):
    def __init__(self, kind: type[Content], version: int) -> None:
        self._adapter = TypeAdapter(kind)
        self._version = version

    def pack(self, content: Content) -> bytes:
        body = self._adapter.dump_json(content, exclude_defaults=True)
        return zlib.compress(b'{"format":%d}\n%b' % (self._version, body), 1)

    def unpack(self, packed: bytes) -> Content:
        with reading("roster"):
            header, _, body = zlib.decompress(packed).partition(b"\n")
            require_format("roster", json.loads(header)["format"], self._version)
            return self._adapter.validate_json(body)


SOURCES = Codec(document.Source, document.FORMAT)
ARMIES = Codec(army.Army, army.FORMAT)
