from concurrent.futures import Future

import pytest

from games.common import analysis
from tests.factories import make_users


@pytest.fixture
def people(db):
    return make_users("ann", "ben", "cy")


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    """Runs the workers' jobs in this process, and lists them. Browser tests use real workers."""
    done = []

    def analyse(function, *args):
        done.append(args[0])
        future = Future()
        try:
            future.set_result(function(*args))
        except Exception as error:
            future.set_exception(error)
        return future

    monkeypatch.setattr(analysis, "submit", analyse)
    return done
