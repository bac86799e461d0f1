"""XML and JSON into one shape: New Recruit's JSON, with every number kept as text."""

import json
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rosters.files.limits import (
    CUT_OFF,
    EXPORT_AGAIN,
    MAX_DEPTH,
    MAX_ELEMENTS,
    TOO_DEEP,
    TOO_MANY,
    FileRefused,
)

_TEXT_ELEMENTS = ("description", "customNotes", "comment")
_ENDS_EARLY = {
    errors.codes[errors.XML_ERROR_NO_ELEMENTS],
    errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN],
    errors.codes[errors.XML_ERROR_PARTIAL_CHAR],
    errors.codes[errors.XML_ERROR_UNCLOSED_CDATA_SECTION],
}


class _BoundedBuilder(TreeBuilder):
    """Stops at the first element past a limit, before the rest is built."""

    depth = elements = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise FileRefused(TOO_DEEP)
        if self.elements > MAX_ELEMENTS:
            raise FileRefused(TOO_MANY)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse_xml(text: str) -> dict[str, Any]:
    parser = DefusedXMLParser(target=_BoundedBuilder(), forbid_dtd=True)
    try:
        # Given text, the parser ignores a declared encoding that a re-save has made untrue.
        parser.feed(text)
        root = parser.close()
    except DefusedXmlException as error:
        raise FileRefused(
            "The file has a DOCTYPE, which can declare XML entities. No roster needs one, and "
            f"they are unsafe to read. {EXPORT_AGAIN}"
        ) from error
    except ParseError as error:
        if error.code in _ENDS_EARLY:
            raise FileRefused(CUT_OFF) from error
        raise FileRefused(f"The file's XML is damaged ({error}). {EXPORT_AGAIN}") from error
    return {_name(root): _as_object(root)}


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_object(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for child in element:
        name = _name(child)
        if name in _TEXT_ELEMENTS:
            found[name] = "".join(child.itertext())
        else:
            found.setdefault(name, []).extend(map(_as_object, child))
    if element.text and element.text.strip():
        found["$text"] = element.text
    return {**element.attrib, **found}


def parse_json(text: str) -> object:
    if text.count("{") + text.count("[") > MAX_ELEMENTS:
        raise FileRefused(TOO_MANY)
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except RecursionError as error:
        raise FileRefused(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        if text.count("{") > text.count("}") or error.msg.startswith("Unterminated"):
            raise FileRefused(CUT_OFF) from error
        raise FileRefused(
            f"The file's JSON is damaged at line {error.lineno}, column {error.colno}. "
            + EXPORT_AGAIN
        ) from error
