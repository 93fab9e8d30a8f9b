from functools import cache
from types import SimpleNamespace

import pytest

from games.common import analysis
from games.puzzles import mining, stock


@cache
def _few_games():
    return stock.read()[:6]


@pytest.fixture
def small_stock(monkeypatch):
    monkeypatch.setattr(mining, "stock", SimpleNamespace(read=_few_games, EDITION=stock.EDITION))


@pytest.fixture
def no_workers(monkeypatch):
    monkeypatch.setattr(analysis, "compute", lambda _seconds, function, *args: function(*args))
