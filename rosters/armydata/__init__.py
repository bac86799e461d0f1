"""The sets of army data that a site has installed."""
