"""The Attack page: the rolls and odds of one attack on a structure."""
