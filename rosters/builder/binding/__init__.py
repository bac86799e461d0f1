"""Putting a roster onto a set of army data: an imported file's first, or another of its game."""

from rosters.builder.binding.tree import bind

__all__ = ["bind"]
