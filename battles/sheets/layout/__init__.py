"""Pages laid out before they are rendered.

A sheet has a fixed number of pages whatever the battle holds. Its blocks therefore know their own
heights, from the fonts' widths and the measures in `battles/sheets.css`, and the largest type that
fits is chosen without trying WeasyPrint. Columns are balanced here too, which is much quicker.
Those measures stand in `blocks` too, so the two change together.

`measure` counts lines, `blocks` turns them into heights, and `pages` deals the blocks out. Text is
never cut off: a sheet that fits in no type takes another page. Lengths are in points.
"""
