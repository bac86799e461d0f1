"""The pane of one unit, or of any other selection that a force holds itself."""
