import os
import re
import signal

from websockets.sync.client import connect

from tests.factories import make_users
from tests.harness.clients import Http
from tests.harness.server import serve_after
from tests.harness.waiting import PATIENCE, wait_until

# Only the server itself has this receiver, so it marks the requests that were made there.
BUSY_AT_ONCE = """
from django.core.signals import request_started
from fishsite.server import handler
handler.BUSY_SOCKETS = 1
request_started.connect(lambda scope, **_: print("Made here:", scope["path"]), weak=False)
prepared = handler.Handler._worker_is_ready
def ready(self):
    if is_ready := prepared(self):
        print("Worker:", *self._worker._pool._pool_manager.worker_manager.workers)
    return is_ready
handler.Handler._worker_is_ready = ready
"""


def test_a_busy_sites_pages_are_made_in_a_worker_which_may_die(make_server):
    server = make_server(command=serve_after(BUSY_AT_ONCE)).start()
    anns = Http(server, *make_users("ann"))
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
        assert anns.get("/api/v1/players/ann/games/").status_code == 200
        made_here = set(re.findall("Made here: (.*)", server.log))
        assert made_here == {"/faq/", "/rules/", "/api/v1/players/ann/games/"}
        assert not server.errors

        server.may_log_errors = True
        os.kill(int(re.findall(r"Worker: (\d+)", server.log)[-1]), signal.SIGKILL)
        wait_until(lambda: anns.get("/faq/").ok, timeout=120)
