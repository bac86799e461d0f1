"""Hive War's rules of play. `replay` gathers each module's `HAPPENINGS` for the referee.

`turns`, `opening`, `claims`, `units` and `secondaries` record what `scoring` needs. The city's
fate is optional, since a game can be scored without it: `structures` for the ruins, and `uses`
for the picks, whose `actions` are records of the pack. `effects` is the way in to both.

Replay reads no secret. A secret ruin becomes public in the entry that first uses or reveals it.
"""
