"""From a fixture to its battle."""
