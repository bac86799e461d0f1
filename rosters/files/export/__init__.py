"""Writes a roster for other apps (.rosz, .ros, JSON) and for people (text, Markdown)."""

from rosters.files.export.fold import as_saved
from rosters.files.export.lists import write_markdown, write_text
from rosters.files.export.markup import file_stem, write_json, write_ros, write_rosz

__all__ = [
    "as_saved",
    "file_stem",
    "write_json",
    "write_markdown",
    "write_ros",
    "write_rosz",
    "write_text",
]
