"""The Sight, Questions and Movement pages, which settle a point of the rules at the table."""
