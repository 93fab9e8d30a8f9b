"""Our changes to Daphne's socket lean on its insides, so each is tried on a real server."""

import os
import signal
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.factories import make_users, started_table
from tests.harness.clients import Socket, stalled_socket
from tests.harness.server import serve_after
from tests.harness.waiting import PATIENCE, wait_until

COUNT_ON_A_SIGNAL = """
import gc, signal
from fishsite.server import protocols
gc.disable()
gc.collect = lambda *generation: 0
def count(*_):
    kinds = (protocols.Socket, protocols.Request)
    ours = [o for o in gc.get_objects() if issubclass(type(o), kinds)]
    print("Alive:", len(ours))
signal.signal(signal.SIGUSR1, count)
"""


@pytest.fixture
def table(transactional_db):
    return started_table(make_users("ann", "ben"))


def test_a_closed_socket_is_freed_without_the_garbage_collector(make_server, table):
    server = make_server(command=serve_after(COUNT_ON_A_SIGNAL)).start()

    def last_count_is(number):
        seen = server.log.count("\n")
        os.kill(server.pid_of("live"), signal.SIGUSR1)
        wait_until(lambda: server.log.count("\n") > seen)
        return server.log.endswith(f"Alive: {number}\n")

    with Socket(server, table.id) as spectator:
        spectator.until("view")
        wait_until(lambda: last_count_is(1))
    wait_until(lambda: last_count_is(0))


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=1000)
def test_messages_stay_whole_and_in_order_when_the_network_takes_only_part(make_server, table):
    small_buffers = """
import socket
from fishsite.server.protocols import Socket
Socket.onOpen = lambda s: s.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
from games.live import guards
guards.MESSAGE_BURST = 10**9
"""
    server = make_server(command=serve_after(small_buffers)).start()
    with stalled_socket(server, table.id) as slow:
        for number in range(100):
            slow.send({"type": "sync", "ref": number})
        assert [slow.until("ok")["ref"] for _ in range(100)] == list(range(100))
        assert sum('"type":"view"' in text for text in slow.received) == 101


def test_a_silent_client_is_pinged(make_server, table):
    often = "from fishsite.server import listening\nlistening.PING_SECONDS = 0.2"
    server = make_server(command=serve_after(often)).start()
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/tables/{table.id}/"))
    client.send_request(client.connect())
    pings = 0
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        while pings < 2:
            raw.sendall(b"".join(client.data_to_send()))
            client.receive_data(received := raw.recv(65536))
            assert received
            opcodes = [getattr(event, "opcode", None) for event in client.events_received()]
            pings += opcodes.count(Opcode.PING)
