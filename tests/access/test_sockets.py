"""Every socket and every message, tried by every kind of caller."""

from contextlib import ExitStack
from itertools import chain

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.models import User
from accounts.tokens import create_token
from games.routing import socket_routes
from games.tables.consumer import MESSAGE_TYPES
from games.tables.state import loading
from tests.access.world import CALLERS, World
from tests.accounts.helpers import PASSWORD, make_account
from tests.factories import started_table
from tests.harness.clients import Http, Socket, credentials
from tests.harness.waiting import PATIENCE

OK, SEAT, HOST, NAME = "ok", "not_seated", "not_host", "not_signed_in"
BEGUN = "already_started"

# In the order that they are sent. The callers are stranger, guest, spectator, seat, banned and
# host.
MESSAGES = [
    ("playing", "sync", "", [OK, OK, OK, OK, OK, OK]),
    ("playing", "extend", "", [NAME, SEAT, SEAT, "no_extension", NAME, OK]),
    ("playing", "action", "ask", [SEAT, SEAT, SEAT, "not_your_turn", SEAT, OK]),
    ("playing", "pace", "pace", [NAME, SEAT, SEAT, OK, NAME, OK]),
    ("playing", "skip", "", [NAME, SEAT, SEAT, "not_alone", NAME, "not_alone"]),
    ("playing", "face", "face", [NAME, SEAT, SEAT, OK, NAME, "face_taken"]),
    ("playing", "say", "phrase", [NAME, SEAT, SEAT, OK, NAME, OK]),
    ("playing", "return", "", [NAME, SEAT, SEAT, "not_away", NAME, "not_away"]),
    ("playing", "pause", "", [NAME, SEAT, SEAT, OK, NAME, "paused"]),
    ("playing", "resume", "", [NAME, SEAT, SEAT, OK, NAME, "not_paused"]),
    ("playing", "leave", "", [NAME, SEAT, SEAT, OK, NAME, OK]),
    ("waiting", "swap", "seats", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("waiting", "join", "", [NAME, OK, "table_full", OK, NAME, OK]),
    ("waiting", "remove", "seats", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("emptied", "readmit", "person", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("waiting", "settings", "settings", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("waiting", "add-bot", "level", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("waiting", "fill", "level", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("waiting", "start", "", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("teams", "shuffle", "", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("teams", "balance", "", [NAME, HOST, HOST, HOST, NAME, OK]),
    ("teams", "add-player", "", [NAME, SEAT, SEAT, OK, NAME, OK]),
    ("shared", "bring-here", "seats", [NAME, SEAT, SEAT, "not_away", NAME, OK]),
    ("welcoming", "take-over", "", [NAME, OK, OK, "no_bot", NAME, "already_started"]),
    ("lost", "give-seat", "request", [NAME, SEAT, SEAT, OK, NAME, OK]),
    ("lost", "refuse-seat", "request", [NAME, SEAT, SEAT, "not_asked", NAME, "not_asked"]),
    ("lost", "ask-for-seat", "seats", [NAME, OK, "seat_asked_for", BEGUN, NAME, BEGUN]),
    ("untimed", "hand-over", "seats", [NAME, SEAT, SEAT, OK, NAME, "nobody_away"]),
    ("deserted", "take-win", "", [NAME, SEAT, SEAT, "resigned", NAME, OK]),
    ("finished", "rematch", "", [NAME, SEAT, SEAT, OK, NAME, OK]),
]


def test_no_socket_or_message_is_missing_from_the_table():
    assert {kind for _, kind, _, _ in MESSAGES} == set(MESSAGE_TYPES)
    routes = {str(route.pattern) for route in socket_routes}
    assert routes == {
        "ws/tables/<str:table_id>/",
        "ws/lobby/",
        "ws/me/",
        "ws/online/",
        "ws/events/<str:night_id>/",
    }


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            connection.recv(PATIENCE)
    return closed.value.rcvd.code


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=1)
def test_each_caller_gets_the_answer_in_the_table(server):
    world = World()
    headers = [credentials(world.users[caller]) for caller in CALLERS]
    world.ban()
    opened = {
        name: [Socket(server, world.tables[name].id, headers=each) for each in headers]
        for name in {name for name, *_ in MESSAGES}
    }

    hands = loading.load(world.tables["playing"].id).state.hands
    views = [socket.until("view") for socket in opened["playing"]]
    assert [view["seat"] for view in views] == [None, None, None, 1, None, 0]
    assert [tuple(view["hand"]) for view in views] == [(), (), (), hands[1], (), hands[0]]

    for name, kind, body, expected in MESSAGES:
        answers = []
        for socket in opened[name]:
            socket.send({"type": kind, "ref": kind, **world.bodies[body]})
            answers.append(socket.until(lambda message: "ref" in message).get("code", OK))
        assert answers == expected, kind

    with Socket(server, world.tables["playing"].id, token=world.banned_token) as refused:
        assert close_code(refused.connection) == 4401
    lobby = f"ws://127.0.0.1:{server.port}/ws/lobby/"
    with ExitStack() as stack:
        for socket in chain(*opened.values()):
            stack.enter_context(socket)
        lobbies = [
            stack.enter_context(connect(lobby, additional_headers=each, proxy=None))
            for each in headers
        ]
        for connection in lobbies:
            assert connection.recv(PATIENCE) in ('{"type":"heartbeat"}', '{"type":"changed"}')
        for caller, each in zip(CALLERS, headers, strict=True):
            counts = connect(lobby.replace("lobby", "online"), additional_headers=each, proxy=None)
            lobbies.append(stack.enter_context(counts))
            with connect(lobby.replace("lobby", "me"), additional_headers=each, proxy=None) as own:
                if caller in ("stranger", "banned"):
                    assert close_code(own) == 4401
                else:
                    # The host has challenged the seat, which is nobody else's business.
                    calls = own.recv(PATIENCE)
                    assert ("challenges you" in calls) == (caller == "seat")
                    assert caller in ("seat", "host") or '"calls":[]' in calls
        for connection in lobbies[len(CALLERS) :]:
            assert '"queues"' in connection.recv(PATIENCE)


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=3600)
def test_the_account_pages_close_the_sockets_that_they_should_at_once(server):
    host, seat, operator = (make_account(name) for name in ("host", "seat", "operator"))
    User.objects.filter(pk=operator.pk).update(is_staff=True, is_superuser=True)
    table = started_table([host, seat]).id
    laptop, phone = Http(server, host), Http(server, host)
    sockets = {
        "laptop": Socket(server, table, headers={"Cookie": laptop.headers["Cookie"]}),
        "phone": Socket(server, table, headers={"Cookie": phone.headers["Cookie"]}),
        "token": Socket(server, table, token=create_token(host, "bot")),
        "seat": Socket(server, table, seat),
    }
    for socket in sockets.values():
        socket.until("view")
    steps = [
        ("token", laptop, f"/accounts/tokens/{host.tokens.get().pk}/revoke/", {}),
        ("phone", phone, "/accounts/logout/", {}),
        (
            "seat",
            Http(server, operator),
            "/admin/accounts/user/",
            {"action": "ban", "_selected_action": seat.pk},
        ),
        ("laptop", laptop, "/accounts/delete/", {"password": PASSWORD}),
    ]
    for closes, browser, path, fields in steps:
        assert browser.post(path, fields, allow_redirects=False).status_code == 302
        assert close_code(sockets.pop(closes).connection) == 4401
        for socket in sockets.values():
            socket.send({"type": "sync", "ref": 1})
            socket.until("ok")
    results = loading.load(table).result["players"]
    outcomes = [(each["outcome"], each["departure"]) for each in results]
    assert outcomes == [("win", None), ("loss", "resigned")]
