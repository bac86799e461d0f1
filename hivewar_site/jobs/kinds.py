"""What a kind of job is. `settings.JOB_KINDS` names each one by its dotted path."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

Json = dict[str, Any]
Report = Callable[[int, str], None]
"""Takes the percentage done, and a few words for the step under way."""


@dataclass(frozen=True)
class Kind:
    run: Callable[[Json, Report], Json]
    """Called in the worker process. It must be safe to repeat, since a lost job starts again."""
    time_limit: float
    """In seconds."""
    warm_up: Callable[[], None] | None = None
    """Called as the process starts. A kind that has one keeps its process between jobs."""


class JobFailed(Exception):
    """Ends a job with a code for programs and a sentence for people."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


def kind_named(name: str) -> Kind:
    kind: Kind = import_string(settings.JOB_KINDS[name])
    return kind
