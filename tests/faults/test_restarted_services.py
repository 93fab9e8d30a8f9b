import pytest
from django.db import connection

from tests.harness.clients import Http
from tests.harness.play import Club
from tests.harness.waiting import wait_until

pytestmark = [pytest.mark.cluster, pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.5)]


def health(server):
    return Http(server).get("/healthz")


def test_play_goes_on_without_redis_and_after_it_returns(servers, cluster):
    for server in servers:
        server.may_log_errors = True
    with Club(servers) as club:
        club.play(10)
        cluster.redis.crash()
        try:
            club.play(10)
            for server in servers:
                assert health(server).status_code == 503
                assert health(server).json()["channel_layer"] is False
                assert Http(server).get("/api/v1/tables/").status_code == 200
        finally:
            cluster.redis.start()
        club.finish()
    assert all(player.connections == 1 for player in club.players)
    wait_until(lambda: all(health(server).ok for server in servers))


def test_a_database_crash_loses_nothing_and_closes_no_socket(servers, cluster):
    for server in servers:
        server.may_log_errors = True
    with Club(servers) as club:
        club.play(15)
        cluster.postgres.crash()
        try:
            report = health(servers[0])
            assert (report.status_code, report.json()["database"]) == (503, False)
        finally:
            cluster.postgres.start()
            connection.close()
            connection.close_pool()
        club.finish()
    assert all(player.connections == 1 for player in club.players)
    wait_until(lambda: all(health(server).ok for server in servers))


def test_one_process_carries_on_for_another_that_never_returns(servers):
    with Club(servers) as club:
        club.play(10)
        servers[0].kill()
        club.finish()
