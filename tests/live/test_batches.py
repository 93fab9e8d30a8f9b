import asyncio
from threading import Event

from games.common.refusals import Refusal
from games.live.batches import Batcher


def test_work_is_gathered_bounded_and_dropped_when_its_caller_has_gone():
    busy, release, batches = Event(), Event(), []

    def step(items):
        busy.set()
        release.wait()
        batches.append(items)
        return items

    async def scene():
        batcher = Batcher("test", step, size=2, room=4)
        first = asyncio.create_task(batcher.submit(0))
        await asyncio.to_thread(busy.wait)
        rest = [asyncio.create_task(batcher.submit(number)) for number in range(1, 6)]
        await asyncio.wait([rest[-1]])
        rest[1].cancel()
        await asyncio.wait([rest.pop(1)])
        release.set()
        return await asyncio.gather(first, *rest, return_exceptions=True)

    *done, refused = asyncio.run(scene())
    assert (done, batches) == ([0, 1, 3, 4], [[0], [1, 3], [4]])
    assert (refused.code, refused.status) == ("unavailable", 503)


def test_the_first_in_line_brings_its_kin_and_those_left_over_go_to_the_back():
    batches = []

    def step(items):
        batches.append("".join(items))
        return items

    async def scene():
        batcher = Batcher("test", step, size=3, room=9, group_by=str.lower)
        return await asyncio.gather(*map(batcher.submit, "abcBAaA"))

    assert (asyncio.run(scene()), batches) == (list("abcBAaA"), ["aAa", "bBc", "A"])


def test_one_items_fault_costs_the_others_nothing():
    async def scene():
        batcher = Batcher("test", lambda items: list(map(int, items)), size=9, room=9)
        return await asyncio.gather(*map(batcher.submit, "1x3"), return_exceptions=True)

    one, faulty, three = asyncio.run(scene())
    assert (one, type(faulty), three) == (1, Refusal, 3)
