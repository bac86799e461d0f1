"""Generating, checking and drawing a board.

`generate` draws drafts until one is open and fair. `plan` joins bays into rooms, `runs` picks the
doorways, `laying` lays pieces from a `stock`, and `furniture` adds the rest. Terrain goes down
before the map is rolled, so `fairness` judges a draft for every mission on every map.

`floor` measures walks roughly and in bulk; `walking` finds the exact way between two points.
`checks` and `guidance` warn. `drawing` and `key` put `tiles`, `labels` and `marks` together.

Players share seeds, so a change to the generator changes what their seeds mean. A test pins a
digest of some boards for that reason.
"""
