from datetime import UTC, datetime
from random import Random

import pytest
from django.utils import timezone

from games.clubs import drawing


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """In this process too, since starting a worker would cost more than the tests."""
    monkeypatch.setattr(drawing, "Random", lambda: Random(1))
    monkeypatch.setattr(drawing.analysis, "compute", lambda _, function, *args: function(*args))


@pytest.fixture
def at(monkeypatch):
    """Stops the clock, at first on a Saturday eight days before Europe's clocks go forward."""

    def move_to(*parts):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*parts, tzinfo=UTC))

    move_to(2027, 3, 20)
    return move_to
