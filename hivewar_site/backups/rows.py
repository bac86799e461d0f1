"""A table's rows as lines of JSON, in one form for SQLite and PostgreSQL.

Each line is a list, in the order of the table's columns. Times are ISO 8601 to the microsecond,
decimals are text and bytes are base64. A JSON value stands in a list of its own, which tells
JSON's null from SQL's.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection, models, transaction
from django.db.models.functions import Cast

from hivewar_site.backups import schema

Field = models.Field
Table = type[models.Model]

BATCH = 200
# These fill by themselves on a site that nobody has used.
HOUSEKEEPING_APPS = {"auth", "axes", "contenttypes", "hivewar_site", "jobs", "limits", "sessions"}
HOUSEKEEPING_TABLES = {"accounts_onetimelink", "accounts_siteconfig"}
# Columns that name a stored file without being a FileField.
FILE_PATTERNS = {("armydata_dataset", "digest"): "army-data/{}.jsonl.gz"}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read within sees the database at one moment, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            schema.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            schema.lift_time_limits()
            yield
    else:
        # Not atomic(), which would take the write lock.
        schema.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


def fields_of(table: Table) -> dict[str, Field]:
    return {field.attname: field for field in table._meta.local_concrete_fields}


def holds_anything(tables: schema.Models) -> bool:
    return any(
        table._base_manager.filter(**_not_examples(table)).exists()
        for name, table in tables.items()
        if table._meta.app_label not in HOUSEKEEPING_APPS and name not in HOUSEKEEPING_TABLES
    )


def _not_examples(table: Table) -> dict[str, bool]:
    return {"is_example": False} if "is_example" in fields_of(table) else {}


def named_files(tables: schema.Models) -> set[str]:
    return {
        FILE_PATTERNS.get((name, column), "{}").format(value)
        for name, table in tables.items()
        for column, field in fields_of(table).items()
        if isinstance(field, models.FileField) or (name, column) in FILE_PATTERNS
        for value in table._base_manager.values_list(column, flat=True).iterator()
        if value
    }


def dump(table: Table) -> Iterator[bytes]:
    fields = fields_of(table)
    columns: list[Any] = [
        Cast(column, models.TextField()) if isinstance(field, models.JSONField) else column
        for column, field in fields.items()
    ]
    for row in table._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
        values = list(map(_plain, fields.values(), row))
        yield json.dumps(values, separators=(",", ":"), default=str).encode() + b"\n"


def _plain(field: Field, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(field, models.JSONField):
        return [json.loads(value)]
    if isinstance(field, models.BinaryField):
        return base64.b64encode(value).decode()
    return value.isoformat() if hasattr(value, "isoformat") else value


def parse(fields: list[Field], line: bytes) -> list[Any]:
    """A line's values, ready for the database. What a bad line raises depends on its fault."""
    values = json.loads(line)
    return [_stored(field, value) for field, value in zip(fields, values, strict=True)]


def _stored(field: Field, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(field, models.JSONField):
        [document] = value
        return json.dumps(document)
    if isinstance(field, models.BinaryField):
        return base64.b64decode(value, validate=True)
    value = field.to_python(value)
    return field.get_db_prep_save(value, connection)


def load(table: Table, columns: list[str], lines: Iterable[bytes]) -> None:
    fields = [fields_of(table)[column] for column in columns]
    # Not bulk_create, which would stamp each `auto_now` field afresh.
    insert = (
        f"INSERT INTO {schema.quoted([table._meta.db_table])} "
        f"({schema.quoted(str(field.column) for field in fields)}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    lines = iter(lines)
    with connection.cursor() as cursor:
        while batch := list(islice(lines, BATCH)):
            cursor.executemany(insert, [parse(fields, line) for line in batch])
