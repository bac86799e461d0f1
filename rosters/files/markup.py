"""XML and JSON into one shape: New Recruit's JSON, with every number kept as text."""

import json
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rosters.files.limits import MAX_DEPTH, ROSTER, Expected, FileRefused

_TEXT_ELEMENTS = ("description", "customNotes", "comment")
_ENDS_EARLY = {
    errors.codes[errors.XML_ERROR_NO_ELEMENTS],
    errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN],
    errors.codes[errors.XML_ERROR_PARTIAL_CHAR],
    errors.codes[errors.XML_ERROR_UNCLOSED_CDATA_SECTION],
}


class _BoundedBuilder(TreeBuilder):
    """Stops at the first element past a limit, before the rest is built."""

    def __init__(self, expected: Expected) -> None:
        super().__init__()
        self.expected = expected
        self.depth = self.elements = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise FileRefused(self.expected.too_deep)
        if self.elements > self.expected.max_elements:
            raise FileRefused(self.expected.too_many)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse_xml(text: str) -> dict[str, Any]:
    root = parse_elements(text, ROSTER)
    return {tag_of(root): _as_object(root)}


def parse_elements(text: str, expected: Expected) -> Element:
    parser = DefusedXMLParser(target=_BoundedBuilder(expected), forbid_dtd=True)
    try:
        # Given text, the parser ignores a declared encoding that a re-save has made untrue.
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise FileRefused(
            f"The file has a DOCTYPE, which can declare XML entities. No {expected.noun} needs "
            f"one, and they are unsafe to read. {expected.advice}"
        ) from error
    except ParseError as error:
        if error.code in _ENDS_EARLY:
            raise FileRefused(expected.cut_off) from error
        line, column = error.position
        raise FileRefused(
            f"The file's XML is damaged at line {line}, column {column + 1}. {expected.advice}"
        ) from error
    return root


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_object(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for child in element:
        name = tag_of(child)
        if name in _TEXT_ELEMENTS:
            found[name] = "".join(child.itertext())
        else:
            found.setdefault(name, []).extend(map(_as_object, child))
    if element.text and element.text.strip():
        found["$text"] = element.text
    return {**element.attrib, **found}


def parse_json(text: str, expected: Expected = ROSTER) -> object:
    if text.count("{") + text.count("[") > expected.max_elements:
        raise FileRefused(expected.too_many)
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except RecursionError as error:
        raise FileRefused(expected.too_deep) from error
    except json.JSONDecodeError as error:
        if text.count("{") > text.count("}") or error.msg.startswith("Unterminated"):
            raise FileRefused(expected.cut_off) from error
        raise FileRefused(
            f"The file's JSON is damaged at line {error.lineno}, column {error.colno}. "
            + expected.advice
        ) from error
