from functools import cache

import pytest

from games.common import analysis
from games.puzzles import stock


@cache
def _few_games(read=stock.read):
    return read()[:6]


@pytest.fixture
def small_stock(monkeypatch):
    monkeypatch.setattr(stock, "read", _few_games)


@pytest.fixture
def no_workers(monkeypatch):
    monkeypatch.setattr(analysis, "compute", lambda _seconds, function, *args: function(*args))
