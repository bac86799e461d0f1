"""What hangs on a Player in any app, found through the database's own relations."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet

from hivewar_site.accounts.models import Player


def _relations() -> Iterator[tuple[QuerySet[Any], str]]:
    # Hidden relations take in `related_name="+"` and the tables behind many-to-many fields.
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            yield relation.field.model._base_manager.all(), relation.field.name


def has_belongings(player: Player) -> bool:
    return any(rows.filter(**{field: player}).exists() for rows, field in _relations())


def only_examples_exist() -> bool:
    return not any(
        rows.filter(**{f"{field}__is_example": False}).exists() for rows, field in _relations()
    )


def move_belongings(*, source: Player, target: Player) -> None:
    for rows, field in _relations():
        rows.filter(**{field: source}).update(**{field: target})


def forget_unused_names(keys: Collection[int]) -> None:
    """Deletes those of these players who are only a name, and whom nothing refers to."""
    unused = Player.objects.filter(pk__in=keys, user=None, return_token="")
    for rows, field in _relations():
        unused = unused.exclude(Exists(rows.filter(**{field: OuterRef("pk")})))
    unused.delete()
