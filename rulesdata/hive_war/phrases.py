from rulesdata.phrases import counted, listed

__all__ = ["counted", "listed"]
