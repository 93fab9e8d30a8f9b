import socket
import sys
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.services.attendance import present_seats
from tests.factories import make_users, started_table
from tests.harness.clients import Socket
from tests.harness.play import Club
from tests.harness.server import ROOT
from tests.harness.waiting import wait_until

# At the permitted rate of messages, it would take many minutes to fill the kernel's buffers.
SERVE_WITH_NO_RATE_LIMIT = """
import django
django.setup()
from django.core.management import call_command
from games.live import guards
guards.MESSAGE_BURST = 10**9
call_command("serve")
"""


def stalled_socket(server, table_id, user=None):
    """Reads nothing from the network until the test does."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.connect(("127.0.0.1", server.port))
    return Socket(server, table_id, user, sock=raw, max_queue=1, ping_interval=None)


def test_it_holds_nobody_up_and_catches_up_when_it_reads_again(servers):
    club = Club(servers)
    with stalled_socket(servers[0], club.tables[-1].id) as spectator:
        with club:
            club.finish()
        end = spectator.until(lambda message: message.get("status") == "finished")
    assert end["scores"] == club.players[-1].view["scores"]


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.2)
def test_it_is_cut_off_before_its_backlog_can_fill_the_server(make_server):
    command = (sys.executable, "-c", SERVE_WITH_NO_RATE_LIMIT)
    server = make_server(env={"PYTHONPATH": str(ROOT)}, command=command).start()
    (ann,) = make_users("ann")
    table = started_table([ann, *["easy"] * 5], "russian-fish")
    with stalled_socket(server, table.id, ann) as stalled:
        wait_until(lambda: present_seats(table))
        with suppress(ConnectionClosed):
            for _ in range(2000):  # Each is answered with a view of several kilobytes.
                stalled.send({"type": "sync"})
        # Daphne's own pings would take 50 seconds to notice.
        wait_until(lambda: not present_seats(table), timeout=45)
    with Socket(server, table.id, ann) as again:
        assert again.until("view")["legal"]
