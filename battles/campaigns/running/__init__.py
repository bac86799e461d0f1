"""Setting a campaign up, and who takes part in it."""
