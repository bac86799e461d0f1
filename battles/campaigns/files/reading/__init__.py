"""From the bytes of a club's spreadsheet to a plan of what it would add. No Django."""
