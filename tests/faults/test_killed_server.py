import time
from random import Random

import pytest

from games.models import Action, MadeBy
from games.tables.presence import connections
from tests.factories import make_users, started_table
from tests.harness.clients import Http
from tests.harness.play import Club
from tests.harness.waiting import wait_until


def test_sigkill_at_random_moments_loses_nothing(servers):
    random = Random(8)
    with Club(servers) as club:
        for blow in range(4):
            club.play(random.randint(3, 12))
            time.sleep(random.uniform(0, 0.03))  # To land anywhere within a move.
            servers[blow % len(servers)].restart()
        club.finish()
    assert all(player.connections > 1 for player in club.players)


@pytest.mark.parametrize("name", ["live", "pages"])
def test_either_process_is_replaced_when_it_is_killed_and_nothing_is_lost(servers, name):
    random = Random(8)
    with Club(servers) as club:
        for blow in range(3):
            club.play(random.randint(3, 12))
            time.sleep(random.uniform(0, 0.03))
            servers[blow % len(servers)].kill_one(name)
        club.finish()
    assert all(Http(server).get("/rules/").ok for server in servers)
    assert any(player.connections > 1 for player in club.players) == (name == "live")


def test_bots_resume_without_waiting_for_a_request(make_server):
    (ann,) = make_users("ann")
    table = started_table([ann, "easy"], first=1, pace="instant")
    connections.visit(table.id, ann.pk)  # She was there when the last process died.
    make_server().start()
    wait_until(Action.objects.filter(table=table.id, made_by=MadeBy.BOT).exists)


def test_a_polite_stop_in_mid_game_is_quiet_and_loses_nothing(servers):
    with Club(servers) as club:
        club.play(10)
        servers[0].process.terminate()
        assert servers[0].process.wait(30) == 0
        servers[0].restart()
        club.finish()
