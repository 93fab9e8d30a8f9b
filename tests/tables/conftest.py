from datetime import timedelta

import pytest
from django.utils import timezone

from games.common.refusals import Refusal
from games.live import notices as live_notices
from tests.factories import make_users


@pytest.fixture
def people(db):
    return make_users("ann", "bob", "cat", "dan", "eve", "fay")


@pytest.fixture
def notices(transactional_db):
    """All that is announced to sockets. It needs real commits."""
    heard = []
    live_notices.set_outlet(heard.append)
    yield heard
    live_notices.set_outlet(None)


@pytest.fixture
def refused():
    def check(function, *args, **kwargs):
        with pytest.raises(Refusal) as caught:
            function(*args, **kwargs)
        return caught.value.code, caught.value.status

    return check


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and winds it on by so many seconds."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wind_on(seconds):
        now[0] += timedelta(seconds=seconds)

    return wind_on
