"""People who play on through any fault, and the audit of what they were told."""

import json
import math
import time
from contextlib import suppress
from itertools import cycle
from random import Random
from threading import Event, Thread

from websockets.exceptions import WebSocketException

from games import engine
from games.models import Action, MadeBy, Rating, RatingChange, Table
from tests.factories import make_users, started_table
from tests.harness.clients import Socket, credentials
from tests.harness.waiting import wait_until

THINKING_SECONDS = 0.03


def some_move(view, random=None):
    """A legal move, from what the socket offers. Claims are guesses, which keeps games short."""
    random, legal = random or Random(0), view["legal"]
    if "pass" in legal:
        return {"type": "pass", "target": random.choice(legal["pass"]["targets"])}
    if "claim" in legal and ("ask" not in legal or random.random() < 0.1):
        chosen = random.choice(legal["claim"]["groups"])
        (group,) = (group for group in view["rules"]["groups"] if group["id"] == chosen)
        holders = {
            card: view["seat"] if card in view["hand"] else random.choice(legal["claim"]["seats"])
            for card in group["cards"]
        }
        return {"type": "claim", "holders": holders}
    ask = legal["ask"]
    target, wanted = random.choice(ask["targets"]), random.choice(ask["wanted"])
    return {"type": "ask", "target": target, ask["by"]: wanted}


def move_message(view, random=None):
    seq = view["seq"]
    return {"type": "action", "seq": seq, "ref": seq, "action": some_move(view, random)}


class Player(Thread):
    """Follows docs/socket.md: reconnects, to each server in turn, and resends a lost move."""

    def __init__(self, servers, table_id, user, may_move):
        super().__init__(daemon=True)
        self.table_id, self.user = table_id, user
        self.view = {}
        self.connections = 0
        self.sent = {}  # by the seq that each move would be stored under
        self.acknowledged = []
        self.updates = []
        self.failure = None
        self.stopping = Event()
        self._servers, self._headers = cycle(servers), credentials(user)
        self._random = Random(user.username)
        self._may_move = may_move
        self._unanswered = None

    def run(self):
        try:
            while not self.stopping.wait(0.1):
                with (
                    suppress(OSError, EOFError, WebSocketException),
                    Socket(next(self._servers), self.table_id, headers=self._headers) as socket,
                ):
                    self._play(socket)
        except Exception as error:
            self.failure = error

    def _play(self, socket):
        self.view = socket.until("view")
        self.connections += 1
        if self._unanswered:
            socket.send(self._unanswered)
        while not self.stopping.is_set():
            try:
                self._hear(socket.receive(THINKING_SECONDS), socket)
            except TimeoutError:
                if self.view["legal"] and not self._unanswered and self._may_move():
                    self._move(socket)

    def _move(self, socket):
        message = move_message(self.view, self._random)
        message["action"] = self.sent.setdefault(self.view["seq"] + 1, message["action"])
        self._unanswered = message
        socket.send(message)

    def _hear(self, message, socket):
        match message["type"]:
            case "view":
                self.view = message
            case "update":
                assert message["seq"] == self.view["seq"] + 1
                self.view = self.view | message
                self.updates.append(message)
            case "heartbeat" if message["seq"] > self.view["seq"]:
                socket.send({"type": "sync"})
            case "ok":
                assert message["seq"] == message["ref"] + 1
                self.acknowledged.append(message["seq"])
                self._unanswered = None
            case "error":
                assert message["code"] in ("stale", "not_playing", "unavailable"), message
                self._unanswered = None
                time.sleep(0.1)


class Club:
    """Three rated games at once. With two servers, neighbours start on different ones."""

    def __init__(self, servers):
        ann, ben, cat, dev, eve = make_users("ann", "ben", "cat", "dev", "eve")
        settings = {"rated": True, "pace": "instant", "turn_seconds": 300}
        seatings = [
            ("go-fish", [ann, ben]),
            ("go-fish", [cat, "easy", "easy"]),
            ("russian-fish", [dev, eve, "easy", "easy", "easy", "easy"]),
        ]
        self.tables, self.players = [], []
        self._allowed = 0
        for variant, seats in seatings:
            self.tables.append(started_table(seats, variant, **settings))
            for seat, user in enumerate(seats):
                if not isinstance(user, str):
                    order = servers[::-1] if seat % 2 else servers
                    self.players.append(Player(order, self.tables[-1].id, user, self._may_move))

    def __enter__(self):
        for player in self.players:
            player.start()
        self._wait_until(lambda: all(player.view for player in self.players))
        return self

    def __exit__(self, *exception):
        for player in self.players:
            player.stopping.set()
        for player in self.players:
            player.join(5)

    def play(self, moves):
        """Wait until so many more moves are acknowledged.

        A few more follow, so that a fault strikes in mid-play. Then the players wait, so that the
        games cannot end while a slow machine deals with it.
        """
        target = self._acknowledged() + moves
        self._allowed = target + 6
        self._wait_until(lambda: self._acknowledged() >= target)
        assert not self._all_finished()

    def finish(self):
        """Wait until every player has seen their game end, then check every record."""
        self._allowed = math.inf
        self._wait_until(self._all_finished, timeout=180)
        for table in self.tables:
            audit(table.id, [player for player in self.players if player.table_id == table.id])

    def _may_move(self):
        return self._acknowledged() < self._allowed

    def _acknowledged(self):
        return sum(len(player.acknowledged) for player in self.players)

    def _all_finished(self):
        return all(player.view["status"] == "finished" for player in self.players)

    def _wait_until(self, condition, **options):
        def failures():
            return [player.failure for player in self.players if player.failure]

        wait_until(lambda: failures() or condition(), **options)
        assert not failures()


def audit(table_id, players):
    table = Table.objects.get(pk=table_id)
    log = {row.seq: row for row in Action.objects.filter(table=table).order_by("seq")}
    assert list(log) == list(range(min(log), table.seq + 1))
    state, _ = engine.start(table.rules, engine.deal_from_json(table.deal))
    events = {}
    for seq, row in log.items():
        state, events[seq] = engine.apply(state, engine.action_from_json(row.data))
    assert state.finished

    for player in players:
        seat = player.view["seat"]
        theirs = {seq: row for seq, row in log.items() if row.data["seat"] == seat}
        # Every acknowledged move is kept, and none is stored anywhere but where it was meant.
        assert set(player.acknowledged) <= theirs.keys()
        assert len(set(player.acknowledged)) == len(player.acknowledged)
        for seq, row in theirs.items():
            assert (row.made_by, row.data) == (MadeBy.PERSON, player.sent[seq] | {"seat": seat})
        # Nobody was told of anything that did not happen, and everybody caught up.
        for update in player.updates:
            happened = engine.visible_events(events[update["seq"]], seat)
            assert update["events"] == json.loads(
                json.dumps([*map(engine.event_to_json, happened)])
            )
        assert (player.view["seq"], player.view["scores"]) == (table.seq, list(state.scores))
        # The rating was applied once.
        change = RatingChange.objects.get(rating__user=player.user)
        rating = Rating.objects.get(user=player.user)
        assert (change.game_id, change.before) == (table_id, 1500)
        assert (rating.games, rating.value) == (1, change.after)
