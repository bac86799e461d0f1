"""What every stored document shares: a format, and one sentence for when it cannot be read."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager


class UnreadableDocument(ValueError):
    """Its text is shown to the player."""


def require_format(noun: str, found: object, known: int) -> None:
    if type(found) is not int:
        raise _damaged(noun)
    if found != known:
        raise UnreadableDocument(
            f"This {noun} was saved by another version of the site. Format {found} is not one "
            "that this version reads."
        )


@contextmanager
def reading(noun: str) -> Iterator[None]:
    """Around the parsing alone, so that it hides no fault of ours."""
    try:
        yield
    except UnreadableDocument:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, zlib.error) as error:
        raise _damaged(noun) from error


def _damaged(noun: str) -> UnreadableDocument:
    return UnreadableDocument(
        f"This {noun} is damaged in the site's database. Whoever runs the site can restore a "
        "backup."
    )
