"""Keeping other writers out until the transaction ends.

SQLite has one writer at a time, and these do nothing there. On PostgreSQL a service must lock what
it checks, and read it only afterwards. The order is campaign, battle, roster, player.
"""

from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def locking(rows: QuerySet[M]) -> QuerySet[M]:
    """Reading these locks them, lowest key first. Others may still add rows that refer to them."""
    return rows.select_for_update(no_key=True, of=["self"]).order_by("pk")


def hold(name: str) -> None:
    """For a check that has no row to lock, such as that nothing exists yet."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
