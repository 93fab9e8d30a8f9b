import asyncio

from channels.layers import InMemoryChannelLayer

from games.live import relay
from tests.harness.waiting import PATIENCE


class Layer(InMemoryChannelLayer):
    """The first subscription fails, as it does when Redis starts after the site."""

    trips = 0
    is_up = False

    async def group_add(self, group, channel):
        if not self.is_up:
            self.is_up = True
            raise ConnectionError
        await super().group_add(group, channel)
        self.joined.release()

    async def group_send(self, group, message):
        self.trips += 1
        await super().group_send(group, message)


def test_a_crowds_notices_reach_the_other_process_in_order_and_in_a_few_trips(monkeypatch):
    layer = Layer()
    monkeypatch.setattr(relay, "channel_layers", {"default": layer})
    sent = [{"group": f"table.{number}"} for number in range(4 * relay.LARGEST_BATCH)]

    async def scenario():
        layer.joined, here, there = asyncio.Semaphore(0), asyncio.Queue(), asyncio.Queue()
        sender, _other = relay.Relay(here.put), relay.Relay(there.put)
        async with asyncio.timeout(PATIENCE):
            await layer.joined.acquire()
            await layer.joined.acquire()
            for notice in sent:
                sender.send(notice)
            assert [await there.get() for _ in sent] == sent
        assert here.empty()

    asyncio.run(scenario())
    assert layer.trips == 4
