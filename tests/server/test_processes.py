"""`serve`, its two processes, and what passes between them."""

import os
import re
import signal
import socket
import sys
from pathlib import Path

import pytest
import requests
from django.utils import timezone

from games.models import Action, MadeBy, Review
from tests.api.helpers import abandoned_game
from tests.factories import make_users, started_table
from tests.harness.clients import METRICS_TOKEN, Http, Socket, figure
from tests.harness.play import move_message
from tests.harness.server import serve_after
from tests.harness.waiting import PATIENCE, free_port, is_listening, wait_until

reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def session_of(server):
    """Every process that is running in the server's session, with its parent."""
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent, _group, session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(session) == server.process.pid and state != "Z":
            found[int(stat.parent.name)] = int(parent)
    return found


@reads_proc
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_serve(server, number):
    server.may_log_errors = number == signal.SIGKILL  # Python reports the workers' semaphores.
    (ann,) = make_users("ann")
    assert Http(server).get(f"/api/v1/games/{abandoned_game([ann, 'easy']).id}/review/").ok
    table = started_table([ann, "easy"], first=1, pace="instant")
    with Socket(server, table.id, ann):
        wait_until(Action.objects.filter(table=table.id, made_by=MadeBy.BOT).exists)
    assert {server.pid_of("live"), server.pid_of("pages")} < {*session_of(server).values()}

    (os.kill if number == signal.SIGKILL else os.killpg)(server.process.pid, number)
    wait_until(lambda: not session_of(server))
    assert server.process.wait() == (-number if number == signal.SIGKILL else 0)
    assert not is_listening(server.port)
    assert not list(Path(server.env["TMPDIR"]).glob("fish-*"))


def test_a_daily_backup_is_given_up_when_the_site_that_began_it_has_gone(make_server):
    endless = """
import time
from fishsite.ops import backups
def back_up(_):
    while True:
        time.sleep(0.01)
backups.back_up = back_up
"""
    server = make_server(command=serve_after(endless))  # Its commands have no input.
    assert "KeyboardInterrupt" in server.manage("backup", "--while-input-is-open", "x").stderr


def test_limits_counts_and_notices_outlast_either_process(make_server):
    few = "from accounts import limits; from games.api import base\n"
    few += "base.REQUESTS = limits.RateLimit('few', 2, 3600)"
    server = make_server(command=serve_after(few), METRICS_TOKEN=METRICS_TOKEN).start()
    ann, bob = make_users("ann", "bob")
    bobs, statuses = Http(server, bob), []
    for name in ("pages", "live", "pages", None):
        statuses.append(bobs.get("/api/v1/tables/nowhere/").status_code)
        if name:
            server.kill_one(name)
    assert statuses == [404, 404, 429, 429]
    assert figure(server, 'fish_refusals_total{code="rate_limited"}') == 2
    if sys.platform == "linux":
        assert figure(server, 'process_resident_memory_bytes{process="live"}') > 0

    table = started_table([ann, bob])
    with Socket(server, table.id, ann) as anns:
        move = move_message(anns.until("view"))
        assert Http(server, ann).post(f"/api/v1/tables/{table.id}/actions/", json=move).ok
        assert anns.until("update")["seq"] == move["seq"] + 1  # A heartbeat would send a view.
    assert wait_until(lambda: Http(server).get("/healthz")).json()["runner"]


HANGS_ONCE = """
import asyncio, os, time
from fishsite.server import processes
processes.HUNG_SECONDS = 2
def hang():
    if not os.path.exists("hung"):
        open("hung", "w").close()
        time.sleep(60)
processes.start_live = lambda: asyncio.get_running_loop().call_later(0.5, hang)
"""


def test_a_process_that_hangs_is_started_again(make_server):
    server = make_server(command=serve_after(HANGS_ONCE))
    server.may_log_errors = True
    server.start()
    wait_until(lambda: "The live process ended" in server.log)
    assert " in hang\n" in server.log
    assert wait_until(lambda: Http(server).get("/faq/"))


SAYS_WHO_CALLED = """
from django.core.signals import request_started
def say(environ, **_):
    print("Called:", *map(environ.get, ["REMOTE_ADDR", "SERVER_PORT", "wsgi.url_scheme"]))
request_started.connect(say, weak=False)
"""


def test_addresses_survive_the_forwarding_and_cannot_be_forged(make_server):
    straight = free_port()
    server = make_server({"FISH_PAGES_PORT": str(straight)}, serve_after(SAYS_WHO_CALLED)).start()
    forged = '{"client": ["192.0.2.9", 1], "server": ["192.0.2.8", 1], "scheme": "https"}'
    for port in (server.port, straight):
        assert requests.get(f"http://127.0.0.1:{port}/faq/", headers={"Fish-Forwarded": forged}).ok
    assert re.findall("Called: (.*)", server.log) == [
        f"127.0.0.1 {port} http" for port in (server.port, straight)
    ]
    for request, status in {
        b"HEAD /faq/ HTTP/1.0\r\n\r\n": b"200",
        b"GET /faq/ HTTP/1.1\r\nHost: localhost\r\nHost: other\r\n\r\n": b"400",
    }.items():
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
            raw.sendall(request)
            assert raw.recv(12).split()[1] == status


def test_a_process_that_cannot_start_ends_serve(make_server):
    broken = "from fishsite.server import pages; pages.application = lambda: 1 / 0"
    server = make_server(command=serve_after(broken))
    failed = server.manage("serve")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "ZeroDivisionError" in failed.stderr
    assert "The pages process could not start." in failed.stderr
    assert not is_listening(server.port)


SLOW_REVIEW = """
import os, time
from games.coaching import reviews
from games.common import analysis
compute = reviews._compute
def slowly(game_id):
    if not os.path.exists("tried"):
        open("tried", "w").close()
        print("Worker:", analysis.compute(60, os.getpid))
        analysis.compute(60, time.sleep, 60)
    return compute(game_id)
reviews._compute = slowly
"""


@pytest.mark.parametrize("victim", ["worker", "pages"])
def test_a_review_whose_process_is_killed_is_made_without_waiting_for_its_lease(
    make_server, victim
):
    server = make_server(command=serve_after(SLOW_REVIEW)).start()
    server.may_log_errors = True
    path = f"/api/v1/games/{abandoned_game([*make_users('ann'), 'easy']).id}/review/"
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        raw.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        (worker,) = wait_until(lambda: re.findall(r"Worker: (\d+)\n", server.log))
        lease = Review.objects.get().claimed_until
        os.kill(int(worker) if victim == "worker" else server.pid_of("pages"), signal.SIGKILL)
        wait_until(lambda: Http(server).get(path))
    assert timezone.now() < lease
