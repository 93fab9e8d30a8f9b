from random import Random

import pytest

from games.clubs import drawing


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """In this process too, since starting a worker would cost more than the tests."""
    monkeypatch.setattr(drawing, "Random", lambda: Random(1))
    monkeypatch.setattr(drawing.analysis, "compute", lambda _, function, *args: function(*args))
