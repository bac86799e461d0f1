"""Finished PDFs in Django's storage, named by everything that went into them."""

import hashlib
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from importlib import metadata
from typing import NamedTuple

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from hivewar_site.jobs.kinds import JobFailed
from hivewar_site.pdf import styles
from hivewar_site.pdf.document import sheet_html
from hivewar_site.pdf.sheet import Sheet

FOLDER = "pdf-cache"
KEPT_FOR = timedelta(days=7)
# No PDF makes way for another this soon, as whoever waits for it may not have collected it.
SAFE_FOR = timedelta(minutes=2)


class NoSpace(JobFailed):
    def __init__(self, sentence: str) -> None:
        super().__init__("no-space", sentence)


class _File(NamedTuple):
    made: datetime
    size: int


# A name fixes its content, so a process looks at each file once, whoever wrote it.
_seen: dict[str, _File] = {}


def key_of(sheet: Sheet) -> str:
    """Covers the HTML (and so the title and paper), the CSS, the fonts and the renderer."""
    names = (styles.FONTS, *styles.stylesheets_of(sheet))
    files = (*map(styles.static_file, names), *styles.font_files())
    parts = (renderer_version(), *map(styles.digest_of, files), sheet_html(sheet))
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()


@cache
def renderer_version() -> str:
    # From metadata: importing WeasyPrint is for the worker alone.
    found = metadata.distributions(name="weasyprint"), metadata.distributions(name="hivewar")
    return " ".join(each.version for distributions in found for each in distributions)


def read(key: str) -> bytes | None:
    try:
        with default_storage.open(_name(key)) as file:
            pdf: bytes = file.read()
    except OSError:
        return None
    # Storage does not write atomically: the file may be under way, or its writer killed.
    return pdf if pdf.rstrip().endswith(b"%%EOF") else None


def write(key: str, pdf: bytes) -> None:
    """Raises `NoSpace` rather than pass the cap or drop a PDF that may still be wanted."""
    if len(pdf) > settings.PDF_CACHE_BYTES:
        raise NoSpace("This PDF is larger than the space that the site keeps for PDFs.")
    name = _name(key)
    default_storage.delete(name)
    if not _trim(to=settings.PDF_CACHE_BYTES - len(pdf)):
        raise NoSpace("The space that the site keeps for PDFs is full. Try again in 2 minutes.")
    saved = default_storage.save(name, ContentFile(pdf))
    if saved != name:  # Another worker wrote the same PDF just now.
        default_storage.delete(saved)


def _trim(*, to: int) -> bool:
    """Drops the files past their time, then the oldest. True if `to` bytes or fewer are left."""
    _look()
    now, total = timezone.now(), sum(file.size for file in _seen.values())
    for name, file in sorted(_seen.items(), key=lambda item: item[1].made):
        age = KEPT_FOR if total <= to else SAFE_FOR
        if file.made > now - age:
            break
        with suppress(OSError):  # Windows refuses while someone is reading it.
            # Another worker may have dropped it, or made it again, since it was seen.
            if default_storage.exists(name):
                _seen[name] = _file(name)
                if _seen[name].made > now - age:
                    continue
                default_storage.delete(name)
            del _seen[name]
            total -= file.size
    return total <= to


def _look() -> None:
    names: set[str] = set()
    with suppress(FileNotFoundError):
        names = {f"{FOLDER}/{name}" for name in default_storage.listdir(FOLDER)[1]}
    for name in _seen.keys() - names:
        del _seen[name]
    for name in names - _seen.keys():
        with suppress(OSError):
            _seen[name] = _file(name)


def _file(name: str) -> _File:
    return _File(default_storage.get_modified_time(name), default_storage.size(name))


def _name(key: str) -> str:
    return f"{FOLDER}/{key}.pdf"
