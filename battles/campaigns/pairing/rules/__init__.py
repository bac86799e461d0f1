"""Matching and proposals. The same seed gives the same answer."""
