import resource
from contextlib import contextmanager

import pytest
from django.db import connection

from games.models import Action
from tests.factories import make_users, started_table
from tests.harness.browser import PASSWORD
from tests.harness.clients import Http, Socket
from tests.harness.play import move_message


@contextmanager
def full_disk(servers):
    """SQLite finds out only at the commit, when the move has been worked out and rendered."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    (server,) = servers
    pids = server.pid_of("live"), server.pid_of("pages")
    _, hard = before = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only_postgres(servers):
    def set_read_only(value):
        with connection.cursor() as cursor:
            cursor.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            cursor.execute("SELECT pg_reload_conf()")
            while cursor.execute("SHOW transaction_read_only").fetchone() != (value,):
                pass

    set_read_only("on")
    try:
        yield
    finally:
        set_read_only("off")


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.5)
def test_the_mover_is_told_and_nothing_is_broadcast(servers):
    unwritable = full_disk if connection.vendor == "sqlite" else read_only_postgres
    for server in servers:
        server.may_log_errors = True
    ann, ben = users = make_users("ann", "ben")
    table = started_table(users)
    api, stranger = Http(servers[0], ann), Http(servers[0])
    stranger.get("/accounts/signup/")
    stranger.headers["X-CSRFToken"] = stranger.cookies["csrftoken"]
    with Socket(servers[0], table.id, ann) as anns, Socket(servers[-1], table.id, ben) as bens:
        move = move_message(anns.until("view"))
        bens.until("view")

        with unwritable(servers):
            anns.send(move)
            assert anns.until("error")["code"] == "unavailable"
            reply = api.post(f"/api/v1/tables/{table.id}/actions/", json=move)
            assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
            assert not Action.objects.exists()

            account = {"username": "cat", "password1": PASSWORD, "password2": PASSWORD}
            for page in (
                stranger.post("/play/", {"variant": "go-fish"}),
                stranger.post("/accounts/signup/", account),
            ):
                assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
                assert "cannot save anything" in page.text

        for socket in (anns, bens):
            socket.send({"type": "sync"})
            assert socket.until("view")["seq"] == move["seq"]
            assert not any('"update"' in text for text in socket.received)

        anns.send(move)
        assert anns.until("ok")["seq"] == bens.until("update")["seq"] == move["seq"] + 1
        assert Action.objects.count() == 1
