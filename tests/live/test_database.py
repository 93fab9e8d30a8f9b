import asyncio
from threading import Event

import pytest

from games.live import database


def test_moves_go_ahead_of_whatever_waits_and_all_else_keeps_its_order():
    busy, release, done = Event(), Event(), []

    async def scene():
        running = database.call(lambda: busy.set() or release.wait())
        await asyncio.to_thread(busy.wait)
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


def test_no_rate_of_moves_shuts_the_rest_out_and_a_call_that_nobody_awaits_is_dropped():
    done = []

    async def scene():
        database.call(done.append, "dropped").cancel()
        heartbeat = database.call(done.append, "heartbeat")
        await asyncio.gather(heartbeat, *(database.call_first(done.append, n) for n in range(20)))

    asyncio.run(scene())
    assert done.index("heartbeat") <= 2 * database.MOST_URGENT_IN_A_ROW
    assert [each for each in done if each != "heartbeat"] == list(range(20))


def test_an_error_reaches_its_own_caller_alone():
    async def scene():
        failing, working = database.call_first(int, "fish"), database.call(int, "7")
        with pytest.raises(ValueError, match="fish"):
            await failing
        return await working

    assert asyncio.run(scene()) == 7
