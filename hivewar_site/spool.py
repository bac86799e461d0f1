"""Waitress keeps a large request in a temporary file, and hangs up if the disk is full.

With `Channel` it hears the request out, so that the site can say what is wrong.
"""

from contextlib import suppress
from io import BytesIO
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser


class LostBody(BytesIO):
    """Stands in `wsgi.input` for a body that there was no room for."""

    def __init__(self, error: OSError) -> None:
        super().__init__()
        self.error = error


class _Spool(OverflowableBuffer):
    lost: LostBody | None = None

    def append(self, s: Any) -> None:
        if self.lost is None:
            try:
                super().append(s)
            except OSError as error:
                self.lost = LostBody(error)
                # Closing tries the write again.
                with suppress(OSError):
                    self.close()

    def getfile(self) -> Any:
        return self.lost or super().getfile()


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Spool(self.adj.inbuf_overflow)


class Channel(HTTPChannel):
    parser_class = _Parser
