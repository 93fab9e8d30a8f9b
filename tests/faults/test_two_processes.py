"""Heartbeats are too rare here to cover for a notice that Redis did not carry."""

from contextlib import ExitStack
from random import Random

import pytest
from django.utils import timezone
from redis import Redis

from games.models import Action, MadeBy, Seat, Table
from games.tables.presence import connections
from tests.factories import make_users, set_clock, started_table
from tests.harness.clients import Http, Socket
from tests.harness.play import move_message
from tests.harness.waiting import wait_until

pytestmark = [pytest.mark.cluster, pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=3600)]


def answer(socket):
    return socket.until(lambda message: message["type"] in ("ok", "error"))


def test_of_two_racing_moves_exactly_one_plays(servers):
    users = make_users("ann", "ben")
    table, random = started_table(users), Random(1)
    with ExitStack() as stack:
        tabs = [[stack.enter_context(Socket(s, table.id, user)) for s in servers] for user in users]
        readers = [Http(servers[0], user) for user in users]
        for moves in range(1, 21):
            seat = Table.objects.get().turn
            view = readers[seat].get(f"/api/v1/tables/{table.id}/").json()
            rivals = [move_message(view, random) for _ in servers]
            for tab, message in zip(tabs[seat], rivals, strict=True):
                tab.send(message)
            codes = [answer(tab).get("code", "ok") for tab in tabs[seat]]
            assert sorted(codes) == ["ok", "stale"]
            assert Action.objects.count() == moves
            winner = rivals[codes.index("ok")]["action"]
            assert Action.objects.latest("seq").data == winner | {"seat": seat}


def test_each_deadline_and_each_bot_move_happens_once(servers):
    ann, *others = make_users("ann", *(f"player{n}" for n in range(12)))
    clocked = [started_table([other, ann], turn_seconds=300) for other in others]
    paced = [started_table([other, "easy"], first=1, pace="slow") for other in others]
    for table in clocked + paced:
        connections.visit(table.id, table.host_id)
    for table in clocked:
        set_clock(table, seconds_left=0.3)

    def made(by):
        return list(Action.objects.filter(made_by=by).order_by("seq"))

    wait_until(lambda: {row.table_id for row in made(MadeBy.BOT)} == {t.id for t in paced})
    assert sorted(row.table_id for row in made(MadeBy.TIMEOUT)) == sorted(t.id for t in clocked)
    assert Seat.objects.filter(timeouts=1, stand_in=False).count() == len(clocked)
    assert not Table.objects.filter(deadline__lt=timezone.now()).exists()
    # A second runner doing the same job again would show as a move ahead of the pace.
    last_move = {table.id: table.moved_at for table in paced}
    for row in made(MadeBy.BOT):
        assert (row.made_at - last_move[row.table_id]).total_seconds() >= 4.5
        last_move[row.table_id] = row.made_at


def test_moves_cross_between_processes_and_again_after_redis_restarts(servers, cluster):
    ann, ben = users = make_users("ann", "ben")
    table = started_table(users)
    with Socket(servers[0], table.id, ann) as anns, Socket(servers[1], table.id, ben) as bens:
        view = anns.until("view")
        bens.until("view")
        anns.send(move_message(view))
        assert bens.until("update")["seq"] == view["seq"] + 1

        for server in servers:
            server.may_log_errors = True
        cluster.redis.crash()
        cluster.redis.start()
        phrase = next(iter(view["phrases"]))

        def is_heard():
            anns.send({"type": "say", "phrase": phrase})
            try:
                return bens.until("said", timeout=2)
            except TimeoutError:
                return False

        wait_until(is_heard)


def test_logging_out_at_one_process_closes_a_socket_at_the_other(servers):
    users = make_users("ann", "ben")
    table = started_table(users)
    browser = Http(servers[0], users[0])
    with Socket(servers[1], table.id, headers={"Cookie": browser.headers["Cookie"]}) as socket:
        assert socket.until("view")["seat"] == 0
        browser.post("/accounts/logout/", allow_redirects=False)
        assert socket.until("error")["code"] == "not_signed_in"


@pytest.mark.server_settings(ACCOUNT_RATE_LIMITS={"login": "4/m/ip"})
def test_rate_limits_are_shared(servers):
    def try_to_log_in(server):
        browser = Http(server)
        browser.get("/accounts/login/")
        form = {
            "login": "ann",
            "password": "?",
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        return browser.post("/accounts/login/", form).status_code

    assert [try_to_log_in(server) for server in servers * 3] == [200] * 4 + [429] * 2


def test_a_site_on_another_database_of_the_same_redis_hears_nothing(make_server, settings):
    """Both have the same table here, as a site and a copy restored from its backup would."""
    ours, theirs = make_server(), make_server({"REDIS_URL": f"{settings.REDIS_URL}/1"})
    theirs.launch()
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben])

    with Redis.from_url(settings.REDIS_URL) as redis, Socket(ours.start(), table.id) as here:
        here.until("view")
        our_channels = wait_until(lambda: redis.pubsub_channels("*__group__*"))
        with Socket(theirs.start(), table.id) as there:
            there.until("view")
            wait_until(lambda: len(redis.pubsub_channels("*__group__*")) == 2)
            assert {listeners for _, listeners in redis.pubsub_numsub(*our_channels)} == {1}
