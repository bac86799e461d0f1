"""Terrain, for Warhammer 40,000: a table of terrain areas, and who is Hidden or in cover on it."""
