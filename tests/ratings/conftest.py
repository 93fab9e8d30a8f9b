import pytest

from tests.factories import make_users


@pytest.fixture
def six(db):
    return make_users("ann", "ben", "cleo", "dev", "eve", "finn")
