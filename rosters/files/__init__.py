"""Reads roster files of any game, with no army data: .rosz, .ros, New Recruit's JSON, and text."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath

from rosters.files.limits import EXPORT_AGAIN, FileRefused
from rosters.files.markup import parse_json, parse_xml
from rosters.files.own_marks import with_marks_read
from rosters.files.text import TextList, read_text
from rosters.files.text_tree import read_text_tree
from rosters.files.tree import read_tree
from rosters.files.unpack import printable, text_of
from rosters.source.document import MAX_UNITS, Source
from rosters.source.importing import new_source
from rosters.source.resolve import resolve
from rulesdata.army import Army

__all__ = ["FileRefused", "TextList", "plain_name", "read_army", "read_source", "read_text"]


def read_army(data: bytes, filename: str = "") -> Army:
    return resolve(read_source(data, filename))


def read_source(data: bytes, filename: str = "") -> Source:
    """The content decides the format. `filename` only names a roster that has no name."""
    text = text_of(data)
    start = text.lstrip()
    if re.match(r"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)", start, re.IGNORECASE):
        raise FileRefused(f"This is a web page, not a roster. {EXPORT_AGAIN}")
    if start.startswith("<"):
        file, notes = read_tree(parse_xml(start))
    elif re.match(r'\{|\[\s*[\[\]{"]', start):
        file, notes = read_tree(parse_json(start))
    elif re.search(r'"forces"\s*:|<roster\s', start):
        raise FileRefused(f"The file has stray text before the roster begins. {EXPORT_AGAIN}")
    else:
        file, notes = read_text_tree(text)
    if len(file.units()) > MAX_UNITS:
        raise FileRefused(f"The file has more than the limit of {MAX_UNITS:,} units.")
    if not file.name.strip():
        file = replace(file, name=PureWindowsPath(plain_name(filename)).stem)
    return with_marks_read(new_source(file, notes))


def plain_name(filename: str) -> str:
    """Without folders or control characters, and short enough for any disk."""
    return " ".join(PureWindowsPath(printable(filename)).name.split())[-200:]
