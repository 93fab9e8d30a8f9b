import pytest

from games.services import announcing
from games.services.errors import Refusal
from tests.factories import make_users


@pytest.fixture
def people(db):
    return make_users("ann", "bob", "cat", "dan", "eve", "fay")


@pytest.fixture
def notices(transactional_db):
    """All that is announced to sockets. It needs real commits."""
    heard = []
    announcing.set_outlet(heard.append)
    yield heard
    announcing.set_outlet(None)


@pytest.fixture
def refused():
    def check(function, *args, **kwargs):
        with pytest.raises(Refusal) as caught:
            function(*args, **kwargs)
        return caught.value.code, caught.value.status

    return check
