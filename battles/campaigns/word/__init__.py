"""Word to players: what waits on them, by their home page, email and calendar."""
