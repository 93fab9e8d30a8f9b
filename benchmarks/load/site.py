"""A throwaway site: a real server with its usual settings, and tables stored for it to serve."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.models import User
from benchmarks.load.moves import choose_move
from games import engine
from games.tables import commands
from games.tables.setup import opening, starting

VARIANT = "russian-fish"
MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


class Seeded(NamedTuple):
    table_id: str
    sessions: Sequence[str]


@transaction.atomic
def seed_table(random: Random, people: int = 6, moves: int = 0) -> Seeded:
    """A rated game in play, with `hard` bots in the seats that people do not take."""
    users = [User.objects.create_user(f"p{random.getrandbits(48):x}") for _ in range(people)]
    bots = ["hard"] * (6 - people)
    table = opening.open_table(
        users[0], VARIANT, 6, bots=bots, rated=True, turn_seconds=opening.MAX_TURN_SECONDS
    )
    for user in users[1:]:
        commands.perform(table.id, user.pk, "join")
    deal = engine.shuffled_deal(table.rules, random)
    state = engine.start(table.rules, deal).state
    actions: list[engine.Action] = []
    while state.turn is not None and len(actions) < moves:
        legal = engine.view_to_json(engine.view_of(state, state.turn))["legal"]
        actions.append(engine.action_from_json(choose_move(legal, state.hands, random), state.turn))
        state = engine.apply(state, actions[-1]).state
    starting.begin(table.id, deal, actions)
    return Seeded(table.id, [_log_in(user) for user in users])


def _log_in(user: User) -> str:
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key or ""


class Server(NamedTuple):
    port: int
    pid: int

    def megabytes(self) -> tuple[int, int]:
        """Resident memory of the server, and of its workers together."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/children")
        workers = [int(pid) for children in threads for pid in children.read_text().split()]
        return _resident(self.pid), sum(map(_resident, workers))

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _resident(pid: int) -> int:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


@contextmanager
def serving() -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = os.environ | {"HOST": "127.0.0.1", "PORT": str(port), "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen([*MANAGE, "serve"], env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("ready" in line for line in server.stdout or ()):
                raise RuntimeError("The server did not start.")
            yield Server(port, server.pid)
        finally:
            server.terminate()
