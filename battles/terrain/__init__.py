"""A player's own terrain and saved layouts, which outlive any battle."""
