"""Who plays whom in a round, and for what."""
