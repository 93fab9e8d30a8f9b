"""Requests and responses whose size nobody has promised."""

import asyncio
import json
import re
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from asgiref.sync import async_to_sync
from twisted.internet.abstract import FileDescriptor
from websockets.exceptions import ConnectionClosed

from fishsite.server import application
from fishsite.server.protocols import MAX_UNREAD_BYTES
from tests.factories import make_users, started_table
from tests.harness.clients import Http, Socket
from tests.harness.server import serve_after
from tests.harness.waiting import wait_until


def test_a_body_of_unstated_length_is_read(server):
    ann, ben = (Http(server, user) for user in make_users("ann", "ben"))

    def post(api, path, body):
        text = json.dumps(body).encode()
        chunks = iter([text[:5], text[5:]])
        return api.post(path, data=chunks, headers={"Content-Type": "application/json"})

    table = post(ann, "/api/v1/tables/", {"variant": "go-fish", "seats": 4}).json()
    assert post(ben, f"/api/v1/tables/{table['id']}/join/", {"seat": 2}).json()["seat"] == 2
    assert post(ann, "/api/v1/tables/", {"variant": "x" * 300_000}).status_code == 413


def peak_megabytes(server):
    status = Path(f"/proc/{server.pid_of('live')}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_oversized_input_is_refused_without_being_kept(server):
    server.may_log_errors = True
    ann, _ = users = make_users("ann", "ben")
    api = Http(server, ann)
    assert api.post("/api/v1/tables/", json={}).status_code == 400
    before = peak_megabytes(server)
    reply = api.post("/api/v1/tables/", json={"variant": "x" * 64 * 2**20})
    assert reply.status_code == 413
    assert peak_megabytes(server) - before < 32

    with Socket(server, started_table(users).id, ann) as table:
        table.send("x" * 20_000)
        with pytest.raises(ConnectionClosed):
            table.until("error")


@pytest.mark.parametrize("reads", [True, False])
def test_a_stream_waits_for_a_slow_reader_and_drops_a_stalled_one(monkeypatch, reads):
    monkeypatch.setattr(application, "MAX_STALL_SECONDS", 60 if reads else 0)
    block, happened = b"x" * (MAX_UNREAD_BYTES + 1), []

    def empty_buffer(why):
        happened.append(why)
        transport.dataBuffer = b""

    async def daphne_send(protocol, message):
        happened.append("sent")
        protocol.transport.dataBuffer += message["body"]
        if reads:
            asyncio.get_running_loop().call_soon(empty_buffer, "read")

    async def stream():
        for _ in range(2):
            await application.send_at_the_readers_pace(
                send, {"type": "http.response.body", "body": block, "more_body": True}
            )

    transport = FileDescriptor()
    transport.abortConnection = partial(empty_buffer, "dropped")
    send = partial(daphne_send, SimpleNamespace(transport=transport))
    async_to_sync(stream)()
    assert happened == ["sent", "read" if reads else "dropped"] * 2


FAILS_HALFWAY = """
from accounts import streaming
from games.replays import replays
streaming._BLOCK_BYTES = 1
replays.export_lines = lambda *_: (f"{1 / number}\\\\n" for number in (1, 0))
"""


def test_a_download_that_fails_halfway_is_cut_off_and_does_not_look_whole(make_server):
    server = make_server(command=serve_after(FAILS_HALFWAY)).start()
    server.may_log_errors = True
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        Http(server, *make_users("ann")).get("/api/v1/players/ann/games/")


ENDLESS = """
import itertools
from fishsite.server import pages
from games.ratings import api
from accounts.limits import RateLimit
api.DOWNLOADS = RateLimit('many', 10**6, 1)
from games.replays import replays
pages.MAX_DOWNLOADS = 1
replays.export_lines = lambda *_: itertools.repeat("x" * 1000)
"""


def test_downloads_are_bounded_end_with_their_reader_and_are_cut_off_with_their_process(
    make_server,
):
    server = make_server(command=serve_after(ENDLESS)).start()
    server.may_log_errors = True
    ann, bob = make_users("ann", "bob")

    def ask(user):
        plain = requests.Request("GET", f"{server.url}/api/v1/players/ann/games/")
        session = Http(server, user)
        session.headers["Accept-Encoding"] = "identity"
        return session.send(session.prepare_request(plain), stream=True)

    with ask(ann) as first:
        assert first.ok
        refused = ask(bob)
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    with wait_until(lambda: ask(bob)) as second:  # Only once the first has stopped being made.
        server.kill_one("pages")
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            b"".join(second.iter_content(65536))
