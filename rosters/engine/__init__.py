"""Evaluates BattleScribe and New Recruit army data, with no special case for any game or unit.

- Definitions are shared by the process. `data` indexes a set, `entries` and `clauses` compile an
  entry from its `raw` form on first use, and `options` says what can be chosen under what.
- A roster is a `tree` of choices. `reading` makes one from a file's lines; `edits` changes it.
- An `evaluation` settles a tree's categories and then its costs, and works out the rest on demand.
  `queries` answers its conditions, and `changes` applies its modifiers.
- From an evaluation, `checks` finds what is wrong, `defaults` chooses and repairs, `pricing` prices
  an option before it is taken, and `writing` gives a file's lines, with stats from `infos`.

`audit` reports on a set as it is installed. docs/army-data.md has our readings of the formats.
"""
