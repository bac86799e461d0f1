"""What a revision stores, how it is edited, and how it becomes an Army. No Django in here."""
