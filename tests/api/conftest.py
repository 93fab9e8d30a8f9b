import pytest

from tests.factories import make_users


@pytest.fixture
def ann(db):
    return make_users("ann")[0]


@pytest.fixture
def bob(db):
    return make_users("bob")[0]
