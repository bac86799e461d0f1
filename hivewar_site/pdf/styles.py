"""The stylesheets and fonts of a sheet, as files."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

from hivewar_site.pdf.sheet import Sheet

FONTS = "fonts/print/fonts.css"
COMMON = "site/print.css"


def stylesheets_of(sheet: Sheet) -> tuple[str, ...]:
    return tuple(dict.fromkeys((COMMON, *sheet.stylesheets)))


@cache
def static_file(name: str) -> Path:
    found = finders.find(name)
    if not isinstance(found, str):
        raise FileNotFoundError(f"There is no static file called {name}.")
    return Path(found)


@cache
def font_files() -> tuple[Path, ...]:
    return tuple(sorted(static_file(FONTS).parent.glob("*.ttf")))


def digest_of(path: Path) -> str:
    """A hash of the file's content. The file is read again only when it has changed."""
    status = path.stat()
    return _digest(path, status.st_mtime_ns, status.st_size)


@cache
def _digest(path: Path, modified: int, size: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
