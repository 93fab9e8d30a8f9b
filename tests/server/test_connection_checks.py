import asyncio

import pytest
from daphne.server import reactor

from fishsite.server import connection_checks


class Connection:
    checks = 0

    def check_timeouts(self):
        self.checks += 1


@pytest.fixture
def server(monkeypatch):
    async def application(scope, receive, send):
        await receive()

    monkeypatch.setattr(reactor, "callLater", lambda *args: None)
    server = connection_checks.Server(application, endpoints=["unused"])
    server.connections = {}
    for _ in range(5 * connection_checks.STEPS_A_PASS):
        server.protocol_connected(Connection())
    return server


def test_a_round_checks_every_connection_once_and_a_few_at_a_time(server):
    for step in range(1, 2 * connection_checks.STEPS_A_PASS + 1):
        server.timeout_checker()
        assert sum(each.checks for each in server.connections) == 5 * step
    assert {each.checks for each in server.connections} == {2}


def test_a_connection_is_forgotten_once_it_has_closed_and_its_application_has_ended(server):
    everyone = list(server.connections)
    closes_first, ends_first, stays = everyone[:3]

    async def kept_after(closing, ending, queues):
        server.protocol_disconnected(closing)
        queues[ending].put_nowait({})
        await server.connections[ending]["application_instance"]
        await asyncio.sleep(0)
        server.application_checker()
        return list(server.connections)

    async def scene():
        queues = {each: server.create_application(each, {}) for each in everyone[:3]}
        assert await kept_after(closes_first, ends_first, queues) == everyone
        assert await kept_after(ends_first, closes_first, queues) == everyone[2:]
        assert not server.connections[stays]["application_instance"].done()

    asyncio.run(scene())
