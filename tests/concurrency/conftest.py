from contextlib import nullcontext

import pytest

from hivewar_site.limits.gates import Gate
from tests.battles.conftest import a, b, revealed  # noqa: F401


@pytest.fixture(autouse=True)
def _threads_as_processes(transactional_db, monkeypatch, settings):
    """They see each other's commits, and do not queue at one process's gates."""
    monkeypatch.setattr(Gate, "passed", lambda *_, **__: nullcontext())
    # On SQLite, counting a request would make it wait before it had read anything.
    settings.RATE_LIMITS = False
