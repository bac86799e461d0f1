"""The attack helper: `resolve.resolve` works an `Attack` into steps, modifiers and odds."""
