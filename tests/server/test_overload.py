"""A real server whose pages are stuck, and one that is flooded."""

import socket
from contextlib import ExitStack
from random import Random
from select import select

from websockets.frames import Frame, Opcode

from games import engine
from tests.factories import any_move, make_users, started_table
from tests.harness.clients import METRICS_TOKEN, Http, Socket, figure
from tests.harness.server import serve_after
from tests.harness.waiting import PATIENCE, wait_until

STUCK_PAGES = """
import threading
from django.core.signals import request_started
from accounts import slow_work
from fishsite.server import queueing
queueing.PLACES, queueing.ROOM = 1, 4
def stick(environ, **_):
    print("Began", environ["PATH_INFO"])
    if environ["QUERY_STRING"] == "slow":
        slow_work.step_aside()
        threading.Event().wait()
    while environ["QUERY_STRING"] == "stuck" and not __import__("os").path.exists("free"):
        threading.Event().wait(0.01)
request_started.connect(stick, weak=False)
from fishsite.server.protocols import Socket
parse = Socket.onMessage
Socket.onMessage = lambda *args: print("Parsed") or parse(*args)
"""


def ask_for(server, path):
    raw = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    raw.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return raw


def move(table):
    return {"seq": table.seq, "action": engine.action_to_json(any_move(table.state, Random(1)))}


def test_past_capacity_pages_are_refused_and_games_go_on(make_server):
    server = make_server(command=serve_after(STUCK_PAGES), METRICS_TOKEN=METRICS_TOKEN).start()
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])

    with ask_for(server, "/privacy/?slow"):
        wait_until(lambda: "Began /privacy/" in server.log)
        assert Http(server).get("/").ok  # Slow work holds no place.
    with ask_for(server, "/faq/?stuck"):
        wait_until(lambda: "Began /faq/" in server.log)
    with ExitStack() as open_:  # Its caller has gone, but it has the only place until it ends.
        callers = [open_.enter_context(ask_for(server, "/rules/")) for _ in range(3)]
        (refused,), _, _ = select(callers, [], [], PATIENCE)
        assert refused.recv(12) == b"HTTP/1.1 503"
        page, data = Http(server).get("/"), Http(server).get("/api/v1/games/")
        assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
        assert (data.status_code, data.json()["code"]) == (503, "unavailable")

        with Socket(server, table.id, ann) as anns:
            anns.send({"type": "action", "ref": 1, **move(table)})
            anns.until("ok")
    with Socket(server, table.id, ann) as anns:
        anns.until("view")
        (server.folder / "free").touch()
        wait_until(lambda: figure(server, "fish_sockets") == 1)
    assert "Began /rules/" not in server.log  # Their callers had gone.
    assert figure(server, 'fish_refusals_total{code="overloaded"}') >= 3
    assert figure(server, "fish_move_seconds_count") == 1
    assert figure(server, 'fish_tables{status="playing"}') == 1

    with Socket(server, table.id) as spectator:
        spectator.until("view")
        flood = Frame(Opcode.TEXT, b"{}").serialize(mask=True) * 10_000
        spectator.connection.socket.sendall(flood)
        wait_until(lambda: figure(server, "fish_sockets") == 0)
    assert server.log.count("Parsed") < 2000
