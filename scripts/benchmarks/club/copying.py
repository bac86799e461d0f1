"""Copying battles and rosters, with all that hangs on them, inside the database."""

from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models

from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token

Family = dict[type[models.Model], set[Any]]


def family_of(*groups: models.QuerySet[Any]) -> Family:
    """The keys of these rows, and of every row that would be deleted with them."""
    family: Family = {}

    def gather(rows: models.QuerySet[Any]) -> None:
        if keys := set(rows.values_list("pk", flat=True)):
            family.setdefault(rows.model, set()).update(keys)
            for relation in rows.model._meta.related_objects:
                if relation.on_delete is models.CASCADE:
                    children = relation.related_model._base_manager
                    gather(children.filter(**{f"{relation.field.name}__in": keys}))

    for rows in groups:
        gather(rows)
    return family


def copy(family: Family, times: int, players: Sequence[int]) -> None:
    """Each copy goes to the next two of `players`, whose keys must run without a gap."""
    spans = {model: model._base_manager.aggregate(top=models.Max("pk"))["top"] for model in family}
    quoted = connection.ops.quote_name

    def value(field: Any) -> str:
        column = quoted(field.column)
        target = field.related_model or (field.model if field.primary_key else None)
        if target is Player:
            return f"{players[0]} + ({column} - {players[0]} + 2 * n) %% {len(players)}"
        if isinstance(spans.get(target), int):
            return f"{column} + n * {spans[target]}"
        # A piece's id is named in its battle's log, and is unique only there.
        if target in spans or (field.default is new_token and field.name != "piece_id"):
            return f"{column} || '-' || n"
        return column

    with connection.cursor() as cursor:
        for model, keys in family.items():
            fields, table = model._meta.concrete_fields, quoted(model._meta.db_table)
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(quoted(each.column) for each in fields)}) "
                "WITH RECURSIVE copies(n) AS "
                "(SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < %s) "
                f"SELECT {', '.join(map(value, fields))} FROM copies, {table} "
                f"WHERE {quoted(model._meta.pk.column)} IN ({', '.join(['%s'] * len(keys))})",
                [times, *keys],
            )
    reset_sequences()


def reset_sequences() -> None:
    """PostgreSQL does not count on from keys that it was given."""
    every_model = apps.get_models(include_auto_created=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), every_model):
            cursor.execute(statement)
