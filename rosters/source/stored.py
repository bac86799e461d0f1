"""Sources and armies as the bytes that a revision keeps: compressed JSON, with a format version."""

import zlib
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from rosters.source import document
from rulesdata import army

Content = TypeVar("Content")


class Codec(Generic[Content]):
    def __init__(self, kind: type[Content], version: int) -> None:
        self._adapter = TypeAdapter(kind)
        self._header = b'{"format":%d}' % version

    def pack(self, content: Content) -> bytes:
        body = self._adapter.dump_json(content, exclude_defaults=True)
        return zlib.compress(b"%b\n%b" % (self._header, body), 1)

    def unpack(self, packed: bytes) -> Content:
        header, _, body = zlib.decompress(packed).partition(b"\n")
        if header != self._header:
            raise ValueError(f"This was stored as {header.decode()}, not {self._header.decode()}.")
        return self._adapter.validate_json(body)


SOURCES = Codec(document.Source, document.FORMAT)
ARMIES = Codec(army.Army, army.FORMAT)
