"""The stored forms of datafaxes, structures and what markers conceal, each with its format."""

import hashlib
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import TypeAdapter

from hivewar_site.stored import reading, require_format
from rulesdata.fortifications.structures import Concealed, Datafax, Structure

FORMAT = 1
Document = dict[str, Any]
T = TypeVar("T")

_datafax = TypeAdapter(Datafax)
_structures = TypeAdapter(tuple[Structure, ...])
_concealed = TypeAdapter(tuple[Concealed, ...])


def dump_datafax(datafax: Datafax) -> Document:
    return {"format": FORMAT, "content": _datafax.dump_python(datafax, mode="json")}


def load_datafax(document: Document) -> Datafax:
    return _load(_datafax, document, "datafax")


def dump_structures(structures: Iterable[Structure]) -> Document:
    return {"format": FORMAT, "content": _structures.dump_python(tuple(structures), mode="json")}


def load_structures(document: Document) -> tuple[Structure, ...]:
    return _load(_structures, document, "plan of defences") if document else ()


def dump_concealed(concealed: Iterable[Concealed]) -> Document:
    return {"format": FORMAT, "content": _concealed.dump_python(tuple(concealed), mode="json")}


def load_concealed(document: Document) -> tuple[Concealed, ...]:
    return _load(_concealed, document, "plan of defences") if document else ()


def stamp(value: Datafax | Structure | Concealed | None) -> str:
    """Changes whenever the value does, so a form can name what it was drawn from."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _load(adapter: TypeAdapter[T], document: Document, noun: str) -> T:
    with reading(noun):
        require_format(noun, document["format"], FORMAT)
        return adapter.validate_python(document["content"])
