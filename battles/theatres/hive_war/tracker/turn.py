from typing import Any

from battles.theatres.hive_war.tracker.desk import Desk


def context(desk: Desk) -> dict[str, Any]:
    return {}
