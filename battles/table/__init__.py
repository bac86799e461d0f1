"""A table in inches, for any theatre: its geometry, its pieces and its picture."""
