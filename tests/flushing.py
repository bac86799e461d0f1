"""Emptying the database quickly after a test that commits."""

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

# Migrating fills these. Django's own flush empties them, and then has to fill them again.
KEPT = {"auth_permission", "django_content_type"}


def delete_every_row(_test):
    """Not TRUNCATE, for which PostgreSQL makes a new file for each table and index."""
    tables = set(connection.introspection.django_table_names(only_existing=True)) - KEPT
    with transaction.atomic(), connection.cursor() as cursor:
        for table in sorted(tables):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", delete_every_row)
        yield
