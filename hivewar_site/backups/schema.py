"""The database's shape at any release, and changing it all or nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migrations = frozenset[tuple[str, str]]
Models = dict[str, type[Model]]
"""By table name."""

SCHEMA_LOCK = int.from_bytes(b"hivewar")


def applied() -> Migrations:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Migrations) -> Migrations:
    """Those that only a newer release has."""
    ours = MigrationLoader(None).disk_migrations
    return migrations.difference(ours, *(each.replaces for each in ours.values()))


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@lru_cache(maxsize=2)
def models_at(migrations: Migrations) -> Models:
    """The models as these migrations left them, with the tables behind many-to-many fields."""
    graph = MigrationLoader(None).graph
    nodes: Any = sorted(migrations.intersection(graph.nodes))
    models = graph.make_state(nodes).apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in sorted(stored, key=_table)}


def _table(model: type[Model]) -> str:
    return model._meta.db_table


def quoted(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def execute(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def lift_time_limits() -> None:
    """For this PostgreSQL transaction. Limits that suit a request would cut a long copy short."""
    limits = ("statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout")
    execute(*(f"SET LOCAL {limit} = 0" for limit in limits))


@contextmanager
def changing() -> Iterator[None]:
    """One transaction that may change tables too. Hosts that start together take turns."""
    # SQLite rebuilds a table to alter it, which needs this off before the transaction begins.
    connection.disable_constraint_checking()
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                lift_time_limits()
                execute(f"SELECT pg_advisory_xact_lock({SCHEMA_LOCK})")
            yield
    finally:
        connection.enable_constraint_checking()


class MigrateWithin(migrate.Command):
    """Django's `migrate`, for use within `changing`."""

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        # PostgreSQL alters no table while an earlier migration's rows wait to be checked.
        if action.endswith("apply_success") and connection.vendor == "postgresql":
            connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)


def bring_up_to_date() -> None:
    if is_behind():
        call_command(MigrateWithin(), interactive=False, verbosity=0)


def rebuild(present: Models, migrations: Migrations) -> None:
    """Drop the site's tables, and make them as they were after these migrations."""
    tables = [*present, MigrationRecorder.Migration._meta.db_table]
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    execute(*(f"DROP TABLE IF EXISTS {quoted([table])}{cascade}" for table in tables))
    executor = MigrationExecutor(connection)
    leaves = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(leaves)
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(leaves, plan=wanted)
    if connection.vendor == "postgresql":
        # Adding a foreign key leaves it checked row by row, and tables are filled in any order.
        execute("SET CONSTRAINTS ALL DEFERRED")
