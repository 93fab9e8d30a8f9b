"""The queue on two real servers at once, and across a restart."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import product
from random import Random

from django.db.models import F
from websockets.sync.client import connect

from accounts.tokens import create_token
from games.models import Seat, Ticket
from games.online import sightings
from tests.factories import make_users, started_table
from tests.harness.clients import Http, Socket, credentials
from tests.harness.waiting import PATIENCE, wait_until

GAMES = ("go-fish", "russian-fish")


def age_the_tickets():
    Ticket.objects.update(since=F("since") - timedelta(seconds=21))


def test_two_processes_seat_nobody_twice_and_a_restart_loses_no_place(make_server):
    servers = [make_server(), make_server()]
    for server in servers:
        server.launch()
    for server in servers:
        server.start()
    crowd = make_users(*(f"player{number}" for number in range(18)))
    # Everyone asks for both games on both servers, as if from four tabs.
    requests = [(Http(server, user), game) for user, server, game in product(crowd, servers, GAMES)]
    Random(1).shuffle(requests)

    def join(request):
        browser, game = request
        return browser.post("/api/v1/queue/", json={"variant": game}).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(join, requests)) == {200}
    age_the_tickets()  # Both matchers now find the same people due.
    wait_until(lambda: Ticket.objects.filter(table=None).values("user").distinct().count() < 2)
    seats = Seat.objects.filter(user__isnull=False, table__status="waiting")
    held = Counter(seats.values_list("user", flat=True))
    assert set(held.values()) == {1}
    assert Seat.objects.filter(user__in=crowd).values("user").distinct().count() >= len(crowd) - 1

    servers.pop().kill()
    (server,) = servers
    ann, bob = make_users("ann", "bob")
    for user in (ann, bob):
        assert join((Http(server, user), "authors")) == 200
    server.restart()
    address = f"ws://127.0.0.1:{server.port}/ws/me/"
    with (
        connect(address, additional_headers=credentials(ann), proxy=None) as anns,
        connect(address, additional_headers=credentials(bob), proxy=None),
    ):
        assert json.loads(anns.recv(PATIENCE))["calls"], "Her place is still hers."
        age_the_tickets()
        while not any(c["rings"] for c in json.loads(anns.recv(PATIENCE)).get("calls", ())):
            pass
        assert Seat.objects.get(user=ann).table == Seat.objects.get(user=bob).table
    wait_until(lambda: not sightings.online_among([ann.pk, bob.pk]))


def test_only_a_socket_that_can_bring_a_call_keeps_someone_online(server):
    child, program = make_users("child", "program")
    table = started_table([child, program], turn_seconds=None)
    with Socket(server, table.id, child) as pictures:
        pictures.until("view")
        with Socket(server, table.id, token=create_token(program, "mine")):
            wait_until(lambda: sightings.online_among([program.pk]))
            assert not sightings.online_among([child.pk])
