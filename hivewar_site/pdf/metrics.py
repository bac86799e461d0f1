"""The widths of letters in the print fonts, for sheets that measure their own text."""

from functools import cache

from fontTools.ttLib import TTFont

from hivewar_site.pdf.styles import static_file


@cache
def advances(face: str) -> dict[str, float]:
    """In ems and before kerning, for each character of a face such as "SourceSans3-Regular"."""
    with TTFont(static_file(f"fonts/print/{face}.ttf"), lazy=True) as font:
        widths, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}
