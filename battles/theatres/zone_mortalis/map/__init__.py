"""Zone Mortalis's part of the Map pages. The board itself is in `board`."""
