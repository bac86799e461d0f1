"""The hive in cross-section, as SVG with presentation attributes only, so that it prints."""
