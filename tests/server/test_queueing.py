import asyncio

import pytest

from accounts.slow_work import NO_PAGE_IS_RUNNING, Overloaded
from fishsite.server import queueing


class Visits:
    """Requests that keep their places until they are told to end."""

    def __init__(self):
        self.queue, self.running, self.refused, self.tasks = queueing.Queue(), {}, [], []

    async def ask(self, name, path, address="192.0.2.1", cookie=""):
        async def visit():
            scope = {
                "path": path,
                "client": [address, 1],
                "headers": [(b"cookie", cookie.encode())],
            }
            try:
                async with self.queue.place(scope):
                    await self.running.setdefault(name, asyncio.Event()).wait()
            except Overloaded:
                self.refused.append(name)

        self.tasks.append(asyncio.create_task(visit()))
        await self.settle()

    async def end(self, name):
        self.running.pop(name).set()
        await self.settle()

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


@pytest.mark.parametrize(("path", "cookie"), [("/heavy/", "bob"), ("/rules/", "")])
def test_six_tabs_take_one_place_and_leave_room_behind_the_same_address(path, cookie):
    async def story():
        visits = Visits()
        for tab in range(6):
            await visits.ask(tab, "/heavy/")
        await visits.ask("other", path, cookie=cookie)
        assert list(visits.running) == [0, "other"]
        await visits.end(0)
        assert list(visits.running) == ["other"]  # The pause.
        await visits.tasks[0]
        await visits.settle()
        assert list(visits.running) == ["other", 1]

    asyncio.run(story())


def test_one_address_can_fill_neither_the_places_nor_the_room(monkeypatch):
    monkeypatch.setattr(queueing, "ROOM", 4)

    async def story():
        visits = Visits()
        for number in range(6):
            await visits.ask(number, f"/{number}/")
        assert (list(visits.running), visits.refused) == ([0, 1, 2], [5])
        await visits.ask("ann", "/", "192.0.2.2")
        await visits.ask("bob", "/", "192.0.2.3")
        await visits.end(0)
        assert list(visits.running) == [1, 2, "ann", "bob"]

    asyncio.run(story())


def test_a_request_waits_only_so_long_and_nothing_is_kept_of_it(monkeypatch):
    monkeypatch.setattr(queueing, "WAIT_SECONDS", 0)

    async def story():
        visits = Visits()
        await visits.ask("first", "/")
        await visits.ask("second", "/")
        assert not NO_PAGE_IS_RUNNING.is_set()
        await visits.end("first")
        assert NO_PAGE_IS_RUNNING.is_set()
        assert visits.refused == ["second"]
        queue = visits.queue
        assert not any([queue._waiting, queue._by_request._each, queue._by_address._each])

    asyncio.run(story())
