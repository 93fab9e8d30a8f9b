import asyncio

from fishsite.server.lanes import Full, Lane

NEVER = 3600


class Traffic:
    """Requests that run until the test ends them. A name's first letter is its address."""

    def __init__(self, **lane):
        self.lane = Lane("test", **lane)
        self.started, self.refused, self.tasks = [], [], {}

    async def send(self, *names):
        for name in names:
            self.tasks[name] = asyncio.create_task(self._request(name))
            await settle()

    async def end(self, *names):
        for name in names:
            self.tasks[name].cancel()
            await settle()

    async def _request(self, name):
        try:
            async with self.lane.turn(name[0]):
                self.started.append(name)
                await asyncio.Event().wait()
        except Full:
            self.refused.append(name)


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


def test_two_run_abreast_for_a_worker_and_no_more():
    async def scene():
        traffic = Traffic(threads=4, room=4, patience=NEVER)
        traffic.lane.abreast = 2
        await traffic.send("a", "b", "c", "d")
        assert traffic.started == ["a", "b"]
        await traffic.end("b")
        assert traffic.started == ["a", "b", "c"]

    asyncio.run(scene())


def test_one_runs_at_a_time_and_past_the_room_the_next_is_refused_at_once():
    async def scene():
        traffic = Traffic(threads=4, room=2, patience=NEVER)
        await traffic.send("a", "b", "c", "d")
        assert (traffic.started, traffic.refused) == (["a"], ["d"])
        await traffic.end("a", "b", "c")
        assert traffic.started == ["a", "b", "c"]
        assert (traffic.lane.waiting, traffic.lane.running) == (0, 0)

    asyncio.run(scene())


def test_others_start_beside_one_that_is_stuck_but_only_as_many_as_there_are_threads():
    async def scene():
        traffic = Traffic(threads=2, room=9, patience=0)
        await traffic.send("a", "b", "c")
        assert traffic.started == ["a", "b"]
        await traffic.end("b")
        assert traffic.started == ["a", "b", "c"]

    asyncio.run(scene())


def test_a_request_whose_caller_has_gone_never_runs():
    async def scene():
        traffic = Traffic(threads=1, room=9, patience=NEVER)
        await traffic.send("a", "b", "c")
        await traffic.end("b", "a")
        assert traffic.started == ["a", "c"]

    asyncio.run(scene())


def test_an_address_that_fills_the_lane_makes_way_for_another():
    async def scene():
        traffic = Traffic(threads=1, room=3, patience=NEVER)
        await traffic.send("a1", "a2", "a3", "a4", "a5", "b1")
        assert traffic.refused == ["a5", "a4"]
        await traffic.end("a1")
        assert traffic.started == ["a1", "b1"]

    asyncio.run(scene())
