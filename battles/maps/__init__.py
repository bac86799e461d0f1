"""A battle's Map pages, in any theatre. Each theatre supplies an `editor.MapEditor`."""
