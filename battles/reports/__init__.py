"""A battle's report with its notes and photos, and a player's record of results."""
