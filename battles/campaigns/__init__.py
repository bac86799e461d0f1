"""Campaigns, leagues, ladders and events. `battles` knows nothing of this app.

`ledger` reads the stored facts and `rules` folds them into standings. Every write goes through
`writing`. A season passes through `running`, `pairing`, `opening`, `results` and `records`.
"""
