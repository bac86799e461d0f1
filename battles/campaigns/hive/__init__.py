"""The hive: its districts, its picture, and the pages that show and edit them."""
