"""Bad messages, limits, and who may keep a socket open."""

from contextlib import suppress

import pytest
from django.contrib.sessions.models import Session
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import User
from accounts.tokens import create_token
from games.common.refusals import Refusal
from games.live import guards
from games.tables.presence import connections
from games.tables.state import loading
from tests.factories import make_users, started_table
from tests.harness.clients import Http, Socket


def closing(socket):
    """The last error's code, and the close code."""
    error = None
    try:
        while True:
            error = socket.until("error")["code"]
    except ConnectionClosed as closed:
        return error, closed.rcvd.code


def test_bad_messages_get_a_sentence_change_nothing_and_leave_the_socket_open(server):
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])
    missing = next(rank for rank in "23456789" if all(c[0] != rank for c in table.state.hands[0]))
    ask = {"type": "ask", "target": 1, "rank": missing}
    nested = "[" * 1000 + "]" * 1000
    deep_action = f'{{"type": "action", "seq": {table.seq}, "action": {{"type": {nested}}}}}'
    with Socket(server, table.id, ann) as socket, Socket(server, table.id) as watcher:
        for message, code in [
            ("{", "malformed_message"),
            (b"\xff\x00", "malformed_message"),
            ("[" * 2000, "malformed_message"),
            ("[]", "malformed_message"),
            ({"type": "sync", "ref": {}}, "malformed_message"),
            ("x" * 5000, "too_large"),
            ({"type": ["action"]}, "unknown_message"),
            ({"type": "action"}, "malformed_action"),
            ({"type": "action", "seq": table.seq - 1, "action": ask}, "stale"),
            (deep_action, "malformed_action"),
            ({"type": "pace", "pace": {}}, "invalid"),
            ({"type": "start"}, "already_started"),
        ]:
            socket.send(message)
            assert socket.until("error")["code"] == code
        socket.send({"type": "action", "seq": table.seq, "action": ask, "ref": 7})
        assert socket.until("error") == {
            "type": "error",
            "code": "must_hold",
            "detail": "You can only ask for a rank you hold.",
            "ref": 7,
        }
        watcher.send({"type": "action", "seq": table.seq, "action": ask})
        assert watcher.until("error")["code"] == "not_seated"
        socket.send({"type": "sync"})
        assert socket.until("view")["seq"] == loading.load(table.id).seq == table.seq


def test_sockets_that_are_turned_away_are_told_why(server):
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])
    other_port = {"Origin": f"http://127.0.0.1:{server.port + 1}"}
    assert closing(Socket(server, table.id, ann, headers=other_port)) == ("wrong_origin", 4403)
    assert closing(Socket(server, table.id, ann, headers={"Origin": "null"}))[1] == 4403
    assert closing(Socket(server, table.id, token="nonsense")) == ("bad_token", 4401)
    assert closing(Socket(server, "nosuchtable0", ann)) == ("not_found", 4404)
    with pytest.raises(InvalidStatus):
        Socket(server, f"{table.id}/more")

    flood = Socket(server, table.id, ann)
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flood.send({"type": "sync"})
    assert closing(flood) == ("too_fast", 4429)

    token = create_token(bob, "bot")
    tabs = [Socket(server, table.id, token=token) for _ in range(connections.MAX_SOCKETS)]
    assert {tab.until("view")["seat"] for tab in tabs} == {1}
    assert closing(Socket(server, table.id, bob)) == ("too_many_sockets", 4429)


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=3600)
def test_logging_out_closes_that_sessions_sockets_at_once_and_no_others(server):
    ann, bob = make_users("ann", "bob")
    table, browser = started_table([ann, bob]), Http(server, ann)
    here = Socket(server, table.id, headers={"Cookie": browser.headers["Cookie"]})
    with Socket(server, table.id, ann) as elsewhere:
        assert here.until("view")["seat"] == elsewhere.until("view")["seat"] == 0
        browser.post("/accounts/logout/", allow_redirects=False)
        assert closing(here) == ("not_signed_in", 4401)
        elsewhere.send({"type": "sync"})
        assert elsewhere.until("view")["seat"] == 0


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.2)
def test_access_lost_without_notice_is_found_by_the_heartbeat(server):
    ann, bob, cat = make_users("ann", "bob", "cat")
    table = started_table([ann, bob, cat])
    sockets = [Socket(server, table.id, ann)]
    sockets += [Socket(server, table.id, token=create_token(user, "bot")) for user in (bob, cat)]
    (stale_guest,) = make_users("dan")
    sockets += [Socket(server, table.id, stale_guest)]
    assert [socket.until("view")["seat"] for socket in sockets] == [0, 1, 2, None]
    server.may_log_errors = True  # The deletion can fall in the middle of one heartbeat.
    stale_guest.delete()
    Session.objects.all().delete()
    bob.tokens.all().delete()
    User.objects.filter(pk=cat.pk).update(is_active=False)
    codes = "not_signed_in", "not_signed_in", "banned", "not_signed_in"
    assert [closing(socket) for socket in sockets] == [(code, 4401) for code in codes]


def test_the_allowance_refills_at_its_stated_rate():
    now = [0.0]
    allowance = guards.Allowance(lambda: now[0])
    assert sum(allowance.spend() for _ in range(201)) == 200
    now[0] += 1
    assert sum(allowance.spend() for _ in range(100)) == 29
    assert not allowance.flooded


def test_visitors_sockets_are_limited_by_address():
    sockets = guards.SocketCounts()
    for _ in range(guards.MAX_VISITOR_SOCKETS):
        sockets.take("one")
    with pytest.raises(Refusal, match="Too many pages"):
        sockets.take("one")
    sockets.take("another")
    sockets.give_back("one")
    sockets.take("one")
