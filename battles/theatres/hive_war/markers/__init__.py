"""Where each pick goes on the table: its ruins, its markers and its rolls.

`kinds.sitings` pairs a side's picks with the pack's placement rules. `rules` turns those into
`areas`, and the same conditions serve `checks` and `shading`, so that what is shaded as legal
passes the check. A placement that breaks a rule is kept and flagged. A check reads only its
viewer's brief, so a clash with the opponent's secret is never reported.

`services` writes, asking `consent` before a secret moves. `drawing` and `listing` serve every
map and sheet.
"""
