INCOMPLETE = 3
"""The exit status for a backup that lacks files. Not 1, so that a script can tell it from none."""
