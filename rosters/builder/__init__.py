"""Building a roster from army data: what the pages show of the engine, and what they ask of it."""
