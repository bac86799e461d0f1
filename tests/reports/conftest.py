import pytest

from tests.battles.conftest import a, b, roster_of

__all__ = ["a", "b", "roster_of"]


@pytest.fixture
def stored(settings, tmp_path):
    """Lists the photos on disk."""
    settings.MEDIA_ROOT = tmp_path
    return lambda: list(tmp_path.glob("photos/*"))
