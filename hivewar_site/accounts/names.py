"""Account names: any script, with spaces, and one account to a name however it is typed."""

import unicodedata

from django.core.exceptions import ValidationError

LONGEST_NAME = 60
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two invisible marks.


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible marks."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return tidy_name(tidy_name(visible).casefold())


def validate_name(name: str) -> None:
    categories = {unicodedata.category(char) for char in name if char not in _JOINERS}
    if categories & {"Cc", "Cf", "Cs"}:
        raise ValidationError("A name cannot hold invisible or control characters.")
    if not any(category[0] in "LN" for category in categories):
        raise ValidationError("A name needs at least one letter or digit.")
