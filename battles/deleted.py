"""A reader holds no lock, so a battle can be deleted between two of a page's queries."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404

from battles.models import Battle


@contextmanager
def not_found_if_deleted(battle: Battle) -> Iterator[None]:
    """For reads that count on a battle's rows. While it exists, a missing row is still an error."""
    try:
        yield
    except (ObjectDoesNotExist, ValueError) as error:
        # Unpacking too few rows raises ValueError.
        if Battle.objects.filter(pk=battle.pk).exists():
            raise
        raise Http404 from error
