"""Links inside a pack's text.

Authors write `[[slug]]` or `[[slug|words]]`. The loader spells each out as
`[[theatre/slug|words]]`, so that a loaded text can be printed without its pack.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

LINK = re.compile(r"\[\[([a-z0-9-]+)/([a-z0-9-]+)\|([^\[\]|]+)\]\]")


class Span(NamedTuple):
    words: str
    theatre: str = ""
    slug: str = ""
    """Empty for words that link nowhere."""


def link(theatre: str, slug: str, words: str) -> str:
    return f"[[{theatre}/{slug}|{words}]]"


def spans(text: str) -> Iterator[Span]:
    end = 0
    for match in LINK.finditer(text):
        yield Span(text[end : match.start()])
        yield Span(match[3], match[1], match[2])
        end = match.end()
    yield Span(text[end:])


def plain(text: str) -> str:
    """The text with each link reduced to its words."""
    return LINK.sub(r"\3", text)
