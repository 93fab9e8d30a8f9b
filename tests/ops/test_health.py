import pytest

from games.common import metrics
from tests.harness.clients import Http
from tests.harness.waiting import wait_until


def test_a_running_site_is_healthy(server):
    server.may_log_errors = True  # It answers 503 until the runner's first round.
    reply = wait_until(lambda: Http(server).get("/healthz"))
    assert reply.json() == {"ok": True, "database": True, "channel_layer": True, "runner": True}
    assert "no-store" in reply.headers["Cache-Control"]


@pytest.mark.django_db
def test_a_process_with_no_runner_is_not(client):
    metrics.RUNNER_AT.set(0)
    reply = client.get("/healthz")
    assert reply.status_code == 503
    assert reply.json() == {"ok": False, "database": True, "channel_layer": True, "runner": False}
