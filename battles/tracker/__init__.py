"""The Play page, in any theatre. Each theatre supplies a `panels.Tracker`."""
