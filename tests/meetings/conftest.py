from datetime import datetime
from random import Random

import pytest

from tests.meetings.people import Site


@pytest.fixture
def site(transactional_db, monkeypatch):
    """Real commits, as much happens after them, seeded deals, and a clock that the test moves."""
    site = Site()

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return site.tick()

    monkeypatch.setattr("django.utils.timezone.datetime", Clock)
    deals = Random(1)
    monkeypatch.setattr("games.tables.setup.starting.SystemRandom", lambda: deals)
    return site
