import asyncio
from threading import Event

import pytest

from games.live import database


def test_moves_go_ahead_of_whatever_waits_and_all_else_keeps_its_order():
    busy, release, done = Event(), Event(), []

    async def scene():
        running = database.call(lambda: busy.set() or release.wait())
        busy.wait()
        waiting = [
            database.call(done.append, "connect"),
            database.call_first(done.append, "first move"),
            database.call(done.append, "disconnect"),
            database.call_first(done.append, "second move"),
        ]
        release.set()
        await asyncio.gather(running, *waiting)

    asyncio.run(scene())
    assert done == ["first move", "second move", "connect", "disconnect"]


def test_an_error_reaches_its_own_caller_alone():
    async def scene():
        failing, working = database.call_first(int, "fish"), database.call(int, "7")
        with pytest.raises(ValueError, match="fish"):
            await failing
        return await working

    assert asyncio.run(scene()) == 7
