"""One structure tree for PDFs that are joined, since pypdf copies their pages and drops their tags.

It reads the trees that WeasyPrint writes, in which each element lies on one page.
"""

from collections.abc import Iterator
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

# They say nothing, and are most of the elements, so what they hold goes to their parents.
_WRAPPERS = ("/NonStruct", "/Span")


class JoinedStructure:
    def __init__(self, writer: PdfWriter) -> None:
        self._writer = writer
        self._root = self._add(Type=NameObject("/StructTreeRoot"))
        self._parts = ArrayObject()
        self._document = self._element("/Document", self._root, K=self._parts)
        self._owners: list[dict[int, IndirectObject]] = []
        """For each page, the element that holds each piece of marked content."""
        self._pages: dict[int, int] = {}
        self._language = ""

    def take(self, reader: PdfReader) -> None:
        """Copies the tags of the PDF whose pages have just been appended."""
        catalogue: Any = reader.root_object
        self._language = catalogue["/Lang"]
        self._pages = {
            _reference(page).idnum: number
            for number, page in enumerate(reader.pages, len(self._owners))
        }
        self._owners += ({} for _ in reader.pages)
        kids = ArrayObject()
        part = self._element("/Part", self._document, K=kids)
        for element in catalogue["/StructTreeRoot"]["/K"][0].get_object()["/K"]:
            kids.extend(self._copy(element.get_object(), part, is_top=True))
        self._parts.append(part)

    def finish(self) -> None:
        numbered = ArrayObject()
        for number, owners in enumerate(self._owners):
            self._writer.pages[number][NameObject("/StructParents")] = NumberObject(number)
            marks = range(max(owners, default=-1) + 1)
            elements = ArrayObject([owners.get(mark, NullObject()) for mark in marks])
            numbered.extend((NumberObject(number), elements))
        root: Any = self._root.get_object()
        root.update(_named(K=ArrayObject([self._document]), ParentTree=self._add(Nums=numbered)))
        self._writer.root_object.update(
            _named(
                StructTreeRoot=self._root,
                Lang=TextStringObject(self._language),
                MarkInfo=_named(Marked=BooleanObject(True)),
                ViewerPreferences=_named(DisplayDocTitle=BooleanObject(True)),
            )
        )

    def _copy(
        self, source: Any, parent: IndirectObject, is_top: bool = False
    ) -> Iterator[PdfObject]:
        page = self._pages[source.raw_get("/Pg").idnum]
        if source["/S"] in _WRAPPERS and not is_top:
            yield from self._kids(source, parent, page)
            return
        kids = ArrayObject()
        on = _reference(self._writer.pages[page])
        element = self._element(source["/S"], parent, K=kids, Pg=on, **self._details(source))
        kids.extend(self._kids(source, element, page))
        yield element

    def _kids(self, source: Any, parent: IndirectObject, page: int) -> Iterator[PdfObject]:
        for kid in source["/K"]:
            if isinstance(kid, int):
                self._owners[page][kid] = parent
                yield NumberObject(kid)
            elif "/S" in kid.get_object():
                yield from self._copy(kid.get_object(), parent)

    def _details(self, source: Any) -> dict[str, PdfObject]:
        """Cells name their headers by ids, which each PDF has numbered for itself."""

        def unique(name: str) -> TextStringObject:
            return TextStringObject(f"{len(self._parts)}-{name}")

        details = {name: source[f"/{name}"] for name in ("Alt", "A") if f"/{name}" in source}
        if "/ID" in source:
            details["ID"] = unique(source["/ID"])
        if headers := source.get("/A", {}).get("/Headers"):
            headers[:] = map(unique, headers)
        return details

    def _element(self, kind: str, parent: IndirectObject, **entries: PdfObject) -> IndirectObject:
        return self._add(S=NameObject(kind), P=parent, **entries)

    def _add(self, **entries: PdfObject) -> IndirectObject:
        # pypdf has no public way to make an indirect object.
        return self._writer._add_object(_named(**entries))


def _named(**entries: PdfObject) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})


def _reference(page: PdfObject) -> IndirectObject:
    assert page.indirect_reference is not None
    return page.indirect_reference
