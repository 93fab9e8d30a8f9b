import asyncio
import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO

import pytest
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connections
from websockets.sync.client import connect

from fishsite.server import page_worker
from fishsite.server.delegating import Delegate
from games.live import notices
from tests.api.helpers import abandoned_game
from tests.factories import make_users
from tests.harness.clients import Http
from tests.harness.server import serve_after
from tests.harness.waiting import PATIENCE, wait_until

# Only the server itself has this receiver, so it marks the requests that were made there.
BUSY_AT_ONCE = """
from django.core.signals import request_started
from fishsite.server import delegating
delegating.BUSY_SOCKETS = 1
request_started.connect(lambda scope, **_: print("Made here:", scope["path"]), weak=False)
prepared = delegating.Delegate.is_ready
def ready(self):
    if is_ready := prepared(self):
        print("Worker:", *self._pages._pool._pool_manager.worker_manager.workers)
    return is_ready
delegating.Delegate.is_ready = ready
"""


def test_a_busy_sites_pages_are_made_in_a_worker_which_may_die(make_server):
    server = make_server(command=serve_after(BUSY_AT_ONCE)).start()
    (ann,) = make_users("ann")
    anns, game = Http(server, ann), abandoned_game([ann, "easy"])
    assert anns.get("/faq/").ok
    assert "Worker" not in server.log

    with connect(f"ws://127.0.0.1:{server.port}/ws/lobby/", proxy=None) as lobby:
        wait_until(lambda: anns.get("/rules/").ok and "Worker" in server.log, timeout=120)
        form = Http(server).get("/accounts/login/")
        assert "csrftoken" in form.cookies
        assert form.headers["Content-Security-Policy"]
        assert anns.post("/api/v1/tables/", json={"variant": "go-fish", "seats": 2}).ok
        while lobby.recv(PATIENCE) != '{"type":"changed"}':
            pass
        download = anns.get("/api/v1/players/ann/games/")
        assert [json.loads(line)["id"] for line in download.text.splitlines()] == [game.id]
        assert download.headers["Content-Disposition"] == 'attachment; filename="ann.ndjson"'
        made_here = set(re.findall("Made here: (.*)", server.log))
        assert made_here == {"/faq/", "/rules/"}
        assert not server.errors

        server.may_log_errors = True
        os.kill(int(re.findall(r"Worker: (\d+)", server.log)[-1]), signal.SIGKILL)
        wait_until(lambda: anns.get("/faq/").ok, timeout=120)


@pytest.mark.django_db(transaction=True)
def test_the_worker_keeps_a_download_only_until_the_server_is_done_with_it(ann, monkeypatch):
    class Here:
        def submit(self, function, *args, seconds=None):
            return threads.submit(function, *args)

    async def fetch(delegate):
        scope = {"type": "http", "method": "GET", "path": "/api/v1/players/ann/games/"}
        scope |= {"headers": [(b"host", b"localhost")], "client": ("127.0.0.1", 1)}
        with ExitStack() as afterwards:
            response = await delegate.respond(ASGIRequest(scope, BytesIO()), b"", afterwards)
            assert len(page_worker._downloads) == 1
            blocks = aiter(response)
            assert json.loads(await anext(blocks))["id"] == game.id
        with pytest.raises(KeyError):  # It does not end as if the file were whole.
            await anext(blocks)
        assert not page_worker._downloads

    game, handler, delegate = abandoned_game([ann, "easy"]), BaseHandler(), Delegate()
    handler.load_middleware()
    monkeypatch.setattr(page_worker, "_handler", lambda: handler)
    monkeypatch.setattr(notices, "_outlet", None)
    monkeypatch.setattr(delegate, "_pages", Here())
    with ThreadPoolExecutor(1) as threads:
        asyncio.run(fetch(delegate))
        threads.submit(connections.close_all)
