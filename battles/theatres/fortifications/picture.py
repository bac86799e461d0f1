"""The table with its defences, for the briefing and the report."""

from collections.abc import Collection

from battles.table.geometry import Size
from battles.table.svg import table_svg
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.map.drawing import layers


def table_drawn(brief: Brief, box: Size, destroyed: Collection[str] = ()) -> str:
    drawn = layers(brief.pieces, brief.structures, destroyed)
    return table_svg(brief.table, drawn, title="The battlefield", box=box)
