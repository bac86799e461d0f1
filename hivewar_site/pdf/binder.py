"""Many sheets as one PDF. Each is rendered and cached alone, so memory stays that of one sheet."""

import gc
import hashlib
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import NamedTuple

from hivewar_site.jobs.kinds import Json, Kind, Report
from hivewar_site.pdf import cache
from hivewar_site.pdf.document import one_line
from hivewar_site.pdf.job import render_or_fail, sheet_from
from hivewar_site.pdf.sheet import Sheet

KIND = "binder"


class Leaf(NamedTuple):
    bookmark: str
    step: str
    """Shown while it is being made, such as "Printing table 3 of 12"."""
    sheet: Sheet


def payload_of(title: str, leaves: Sequence[Leaf]) -> Json:
    """Its "key" names the finished PDF in the cache."""
    parts = [
        {
            "key": cache.key_of(leaf.sheet),
            "bookmark": one_line(leaf.bookmark),
            "step": leaf.step,
            "sheet": asdict(leaf.sheet),
        }
        for leaf in leaves
    ]
    title = one_line(title)
    contents = repr([title, *((part["key"], part["bookmark"]) for part in parts)])
    return {"key": hashlib.sha256(contents.encode()).hexdigest(), "title": title, "parts": parts}


def bind(payload: Json, report: Report) -> Json:
    # Only the worker needs them.
    from pypdf import PdfReader, PdfWriter

    from hivewar_site.pdf.structure import JoinedStructure

    writer, parts, rendered = PdfWriter(), payload["parts"], 0
    structure = JoinedStructure(writer)
    for done, part in enumerate(parts):
        report(95 * done // len(parts), part["step"])
        if (pdf := cache.read(part["key"])) is None:
            pdf = render_or_fail(sheet_from(part["sheet"]))
            with suppress(cache.NoSpace):  # Keeping a part only saves time later.
                cache.write(part["key"], pdf)
            rendered += 1
            gc.collect()
        reader = PdfReader(io.BytesIO(pdf))
        writer.append(reader, part["bookmark"], import_outline=False)
        structure.take(reader)
        # The writer keeps each reader, and so every object that has been read from it.
        reader.resolved_objects.clear()
    report(95, "Joining the sheets")
    structure.finish()
    writer.add_metadata({"/Title": payload["title"]})
    writer.write(joined := io.BytesIO())
    cache.write(payload["key"], joined.getvalue())
    return {"rendered": rendered}


BIND = Kind(run=bind, time_limit=600)
"""A kind of its own, so that single sheets never queue behind it."""
