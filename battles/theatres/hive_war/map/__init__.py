"""Hive War's part of the Map pages. The city itself is in `city`."""
