import sys

import pytest

from tests.battles.conftest import a, b

__all__ = ["a", "b"]
# These tests fork, and set the limits of other processes.
collect_ignore_glob = [] if sys.platform == "linux" else ["*"]


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    return settings.MEDIA_ROOT


@pytest.fixture
def in_play(a, b):
    a.commit()
    b.commit()
    a.play("start", ruins=3)
    return a
