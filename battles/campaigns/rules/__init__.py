"""Our campaign rules. The supplements mention a campaign system, but do not contain it."""
