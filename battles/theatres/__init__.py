"""The ways to play. Each implements `base.Theatre`, and none imports another."""
