"""A device is sent one hand at a time, however it asks. `FISH_SHARED_GAMES=20` tries more seeds."""

import json
import os
import re
from random import Random

import pytest

from games import engine
from games.tables.setup import starting
from games.tables.state import loading
from tests.factories import any_move, make_users, waiting_table
from tests.harness.clients import Http, Socket, credentials

GAMES = int(os.environ.get("FISH_SHARED_GAMES", 2))
MOVES = 30


class Device:
    """It checks all that it is sent against the one seat that it should be showing."""

    def __init__(self, server, table, user):
        self.server, self.table_id, self.headers = server, table.id, credentials(user)
        self.http = Http(server)
        self.http.headers.update(self.headers)
        self.seats, self.tabs, self.views, self.draws = [], [], 0, 0

    def post(self, command, **fields):
        return self.http.post(f"/api/v1/tables/{self.table_id}/{command}/", json=fields)

    def open_tab(self):
        self.tabs.append(Socket(self.server, self.table_id, headers=self.headers))
        self.check(self.tabs[-1].until("view"))

    def hear(self, turned=False):
        """Each tab is told of the last change. After a turn, only a whole view will do."""
        for tab in self.tabs:
            message = tab.until(lambda each: each["type"] in ("view", "update"))
            assert message["type"] == ("view" if turned else "update")
            self.check(message)

    def fetch(self):
        self.check(self.http.get(f"/api/v1/tables/{self.table_id}/").json())
        page = self.http.get(f"/tables/{self.table_id}/").text
        self.check(json.loads(re.search(r'id="table-view"[^>]*>(.*?)</script>', page, re.S)[1]))
        listed = self.http.get("/api/v1/tables/?mine=true").json()["results"]
        assert [row["seat"] for row in listed if row["id"] == self.table_id] == [self.showing]
        assert self.http.post(f"/tables/{self.table_id}/coach/").status_code == 403

    def check(self, message):
        table, seat = loading.load(self.table_id), self.showing
        assert (message["seq"], message["seat"]) == (table.seq, seat)
        mine = engine.view_to_json(engine.view_of(table.state, seat))
        assert (message["hand"], message["legal"]) == (list(mine["hand"]), as_sent(mine["legal"]))
        for event in [*message.get("log", ()), *message.get("events", ())]:
            if event["type"] == "dealt":
                assert [at for at, hand in enumerate(event["hands"]) if hand] == [seat]
            elif event["type"] == "drew" and not event["lucky"]:
                assert (event["cards"] is not None) == (event["seat"] == seat)
                self.draws += event["seat"] != seat and event["seat"] in self.seats


def as_sent(value):
    return json.loads(json.dumps(value))


def play(server, users, variant, seats, seed):
    """A tablet for the family, a second device on its account, and a friend's phone for two."""
    (family, friend), random = users, Random(seed)
    table = waiting_table([family, friend, *[None] * (seats - 2)], variant, turn_seconds=None)
    devices = tablet, second, phone = [Device(server, table, u) for u in (family, family, friend)]
    second.post("add-player", name="Cy", own_device=True).raise_for_status()
    for device in [tablet, phone, tablet][: seats - 3]:
        device.post("add-player").raise_for_status()
    for device in devices:
        device.seats = device.http.get(f"/api/v1/tables/{table.id}/").json()["device_seats"]
        device.showing = device.seats[0]
    assert sorted(seat for device in devices for seat in device.seats) == list(range(seats))
    table = starting.begin(table.id, engine.shuffled_deal(table.rules, random))
    for device in (*devices, tablet):
        device.open_tab()

    def turn(device, seat):
        changes, device.showing = seat != device.showing, seat
        if random.random() < 0.5 and changes:
            device.check(device.post("hand-over", seat=seat).json())
        else:
            device.tabs[0].send({"type": "hand-over", "seat": seat})
        if not changes:
            return device.check(device.tabs[0].until("view"))
        for each in devices:
            each.hear(turned=each is device)
        return None

    while table.playing and table.moves < MOVES:
        anyone = random.choice(devices)
        match random.randrange(8):
            case 0:
                turn(anyone, random.choice(anyone.seats))
            case 1:
                anyone.fetch()
            case 2:
                anyone.open_tab()
                anyone.tabs.pop(0).close()
            case 3:  # Nobody is turned to a seat of another device, even of the same account.
                other = random.choice([n for n in range(seats) if n not in anyone.seats])
                assert anyone.post("hand-over", seat=other).json()["code"] == "still_here"
        action = any_move(table.state, random)
        (mover,) = (device for device in devices if action.seat in device.seats)
        if mover.showing != action.seat:
            turn(mover, action.seat)
        seq = loading.load(table.id).seq
        mover.tabs[0].send({"type": "action", "seq": seq, "action": engine.action_to_json(action)})
        for device in devices:
            device.hear()
        table = loading.load(table.id)
    for device in devices:
        for tab in device.tabs:
            tab.close()
    assert table.rules.teams or tablet.draws, "No draw had to be kept from the other player."


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=3600)
def test_no_device_is_sent_a_second_hand_or_another_seats_secrets(server):
    users = make_users("family", "friend")
    for seed in range(GAMES):
        play(server, users, *[("go-fish", 4), ("canadian-fish", 6)][seed % 2], seed)
