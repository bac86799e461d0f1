import pytest

from tests.accounts.helpers import make_admin, make_guest


@pytest.fixture
def admin(db):
    return make_admin()


@pytest.fixture
def guest(db):
    return make_guest()
