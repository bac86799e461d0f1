"""Finished PDFs in Django's storage, named by everything that went into them."""

import hashlib
from contextlib import suppress
from datetime import timedelta
from functools import cache
from importlib import metadata

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from hivewar_site.pdf import styles
from hivewar_site.pdf.document import sheet_html
from hivewar_site.pdf.sheet import Sheet

FOLDER = "pdf-cache"
MOST_BYTES = 50 * 2**20
KEPT_FOR = timedelta(days=7)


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
    name = _name(key)
    default_storage.delete(name)
    saved = default_storage.save(name, ContentFile(pdf))
    if saved != name:  # Another worker wrote the same PDF just now.
        default_storage.delete(saved)
    _trim(keep=name)


def _trim(*, keep: str) -> None:
    """Drops the files past their time, and the oldest of those that do not fit."""
    files = []
    for file_name in default_storage.listdir(FOLDER)[1]:
        name = f"{FOLDER}/{file_name}"
        with suppress(OSError):
            made = default_storage.get_modified_time(name)
            files.append((made, default_storage.size(name), name))
    expired, total = timezone.now() - KEPT_FOR, 0
    for made, size, name in sorted(files, reverse=True):
        total += size
        if name != keep and (total > MOST_BYTES or made < expired):
            with suppress(OSError):  # Windows refuses while someone is reading it.
                default_storage.delete(name)


def _name(key: str) -> str:
    return f"{FOLDER}/{key}.pdf"
