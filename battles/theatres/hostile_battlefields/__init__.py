"""Hostile Battlefields, for Adeptus Titanicus: a battlefield's effects on Titans and Knights."""
