"""Text that both databases can take.

PostgreSQL refuses NUL, and neither takes half of a surrogate pair. They can arrive in any address,
header, form or file, so they are replaced at the one place that all of those reach.
"""

import re
from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(value: Any) -> Any:
    """Replaced and not dropped, or a token of one NUL would match each row that has no token."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value) if _UNSTORABLE.search(value) else value
    # PostgreSQL is sent the rows of a bulk insert as a list for each column.
    return list(map(storable, value)) if isinstance(value, list) else value


def watch(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if _execute not in connection.execute_wrappers:
        # First, because `execute_wrapper` takes the last one off when its block ends.
        connection.execute_wrappers.insert(0, _execute)


def _execute(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    if isinstance(params, list | tuple) and not many:
        params = tuple(map(storable, params))
    return execute(sql, params, many, context)
