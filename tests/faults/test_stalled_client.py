from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.tables.presence.attendance import present_seats
from tests.factories import make_users, started_table
from tests.harness.clients import Socket, stalled_socket
from tests.harness.play import Club
from tests.harness.server import serve_after
from tests.harness.waiting import wait_until

# At the permitted rate of messages, it would take many minutes to fill the kernel's buffers.
NO_RATE_LIMIT = "from games.live import guards; guards.MESSAGE_BURST = 10**9"


def test_it_holds_nobody_up_and_catches_up_when_it_reads_again(servers):
    club = Club(servers)
    with stalled_socket(servers[0], club.tables[-1].id) as spectator:
        with club:
            club.finish()
        end = spectator.until(lambda message: message.get("status") == "finished")
    assert end["scores"] == club.players[-1].view["scores"]


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.2)
def test_it_is_cut_off_before_its_backlog_can_fill_the_server(make_server):
    server = make_server(command=serve_after(NO_RATE_LIMIT)).start()
    (ann,) = make_users("ann")
    table = started_table([ann, *["easy"] * 5], "russian-fish")
    with stalled_socket(server, table.id, ann) as stalled:
        wait_until(lambda: present_seats(table))
        with suppress(ConnectionClosed):
            for _ in range(2000):  # Each is answered with a view of several kilobytes.
                stalled.send({"type": "sync"})
        # The server's pings would take 50 seconds to notice.
        wait_until(lambda: not present_seats(table), timeout=45)
    with Socket(server, table.id, ann) as again:
        assert again.until("view")["legal"]
