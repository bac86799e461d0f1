"""Reads army data (.gst, .cat, .gstz, .catz and New Recruit's JSON) into one normal form."""

from pathlib import Path

from rosters.files.army_data.document import Document, read_document, root_of
from rosters.files.army_data.gather import Progress, Reading, read_path

__all__ = [
    "Document",
    "Progress",
    "Reading",
    "read_document",
    "read_folder",
    "read_path",
    "root_of",
]


def read_folder(path: str | Path) -> list[Document]:
    """The game system, then its catalogues. `read_path` also tells what was left out."""
    return read_path(Path(path)).documents
