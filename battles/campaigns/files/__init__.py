"""Players and results brought in from a spreadsheet, and a campaign sent out as files."""
