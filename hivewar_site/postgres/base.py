"""Django's PostgreSQL backend, with columns that hold whatever SQLite's hold.

A site then behaves alike on both, and any backup of one fits the other. Forms and file readers
set the limits. JSON is kept as text, since jsonb reorders keys and rewrites numbers, so no query
may look inside it.
"""

import json
from typing import Any, cast

from django.db.backends.postgresql import base, operations

WHOLE_NUMBERS = (
    "IntegerField",
    "SmallIntegerField",
    "PositiveIntegerField",
    "PositiveSmallIntegerField",
)


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)

    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return value

    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> str:
        # A planned cursor does not keep the text, which Django's log of queries needs.
        return str(super().last_executed_query(cursor, sql, params) or sql)

    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        is_positive = internal_type.startswith("Positive")
        return 0 if is_positive else -(2**63), 2**63 - 1


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(WHOLE_NUMBERS, "bigint"),
        **dict.fromkeys(("CharField", "FileField"), "varchar"),
        "JSONField": "text",
    }

    def planned_cursor(self: Any) -> Any:
        """The server plans its queries once. For a few rows, planning is most of the work."""
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            return self._prepare_cursor(cast(Any, base).ServerBindingCursor(self.connection))
