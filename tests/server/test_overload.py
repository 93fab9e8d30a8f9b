"""A real server whose pages are stuck, and one that is flooded."""

import socket
from random import Random

from websockets.frames import Frame, Opcode

from games import engine
from tests.factories import any_move, make_users, started_table
from tests.harness.clients import Http, Socket
from tests.harness.server import serve_after
from tests.harness.waiting import PATIENCE, wait_until

TOKEN = "for the host"
STUCK_PAGES = """
import threading
from django.core.signals import request_started
from fishsite.server import handler
handler.PAGES = handler.Lane("pages", threads=1, room=1, patience=0)
def stick(scope, **_):
    if scope["path"] == "/faq/":
        print("Stuck")
        threading.Event().wait()
request_started.connect(stick)
from fishsite.server.protocols import Socket
parse = Socket.onMessage
Socket.onMessage = lambda *args: print("Parsed") or parse(*args)
"""


def figure(server, name):
    text = Http(server).get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return next((float(line.split()[-1]) for line in text.splitlines() if line.startswith(name)), 0)


def ask_for(server, path):
    raw = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    raw.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return raw


def move(table):
    return {"seq": table.seq, "action": engine.action_to_json(any_move(table.state, Random(1)))}


def test_past_capacity_pages_are_refused_and_games_go_on(make_server):
    server = make_server(command=serve_after(STUCK_PAGES), METRICS_TOKEN=TOKEN).start()
    ann, bob = make_users("ann", "bob")
    by_socket, by_api = started_table([ann, bob]), started_table([ann, bob])
    waiting = 'fish_queue_depth{queue="pages"}'

    with ask_for(server, "/faq/"):
        wait_until(lambda: "Stuck" in server.log)
    with ask_for(server, "/rules/"):
        wait_until(lambda: figure(server, waiting) == 1)
        page, data = Http(server).get("/"), Http(server).get("/api/v1/games/")
        assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
        assert (data.status_code, data.json()["code"]) == (503, "unavailable")

        assert Http(server, ann).post(f"/api/v1/tables/{by_api.id}/actions/", json=move(by_api)).ok
        with Socket(server, by_socket.id, ann) as anns:
            anns.send({"type": "action", "ref": 1, **move(by_socket)})
            anns.until("ok")
            assert figure(server, "fish_sockets") == 1
    wait_until(lambda: figure(server, waiting) == 0)  # Its caller has gone.
    assert figure(server, 'fish_refusals_total{code="overloaded"}') == 2
    assert figure(server, "fish_move_seconds_count") == 1
    assert figure(server, 'fish_tables{status="playing"}') == 2

    with Socket(server, by_socket.id) as spectator:
        spectator.until("view")
        flood = Frame(Opcode.TEXT, b"{}").serialize(mask=True) * 10_000
        spectator.connection.socket.sendall(flood)
        wait_until(lambda: figure(server, "fish_sockets") == 0)
    assert server.log.count("Parsed") < 2000
