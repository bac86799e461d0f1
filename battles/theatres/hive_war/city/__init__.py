"""Generating, checking and drawing a city.

`generate` calls `design` for a city of any pieces, or `kit` for a player's own. Each takes a plan
from `streets`, has `search` choose the ruins' places, and builds a `town`. The search is bounded,
so a refusal does not prove that nothing fits. `placement` checks any map, generated or not.

Players share seeds, so a change to any choice made here changes what their seeds mean. A test
pins a digest of some cities for that reason.
"""
