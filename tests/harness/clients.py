"""Plain HTTP and WebSocket clients for a real server."""

import json
import socket
import time

import requests
from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from tests.harness.waiting import PATIENCE

CSRF_SECRET = "c" * 32


def session_key(user):
    """Log `user` in, in the database that the test shares with its servers."""
    client = Client()
    client.force_login(user)
    return client.session.session_key


def credentials(user=None, token=None):
    """The headers of a logged-in browser, of a program with a token, or of a stranger."""
    if token:
        return {"Authorization": f"Bearer {token}"}
    if user is None:
        return {}
    session = f"{settings.SESSION_COOKIE_NAME}={session_key(user)}"
    return {
        "Cookie": f"{session}; {settings.CSRF_COOKIE_NAME}={CSRF_SECRET}",
        "X-CSRFToken": CSRF_SECRET,
    }


class Http(requests.Session):
    """`Http(server, user).post("/api/v1/tables/", json=…)`"""

    def __init__(self, server, user=None, token=None):
        super().__init__()
        self.trust_env = False
        self.base_url = server.url
        self.headers.update(credentials(user, token))

    def request(self, method, url, **kwargs):
        return super().request(method, self.base_url + url, **{"timeout": PATIENCE} | kwargs)


class Socket:
    """A table's socket. `received` keeps the text of every message that has been read."""

    def __init__(self, server, table_id, user=None, token=None, headers=None, query="", **options):
        origin = {} if token else {"Origin": server.url}
        self.received = []
        self.connection = connect(
            f"{server.url.replace('http', 'ws', 1)}/ws/tables/{table_id}/{query}",
            additional_headers=origin | credentials(user, token) | (headers or {}),
            **{"open_timeout": PATIENCE, "close_timeout": 1, "proxy": None, "max_queue": None}
            | options,
        ).__enter__()

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self, timeout=PATIENCE):
        self.received.append(self.connection.recv(timeout))
        return json.loads(self.received[-1])

    def until(self, wanted, timeout=PATIENCE):
        """Read up to the first message of type `wanted`, or for which `wanted(message)` holds."""
        deadline = time.monotonic() + timeout
        while True:
            message = self.receive(max(deadline - time.monotonic(), 0))
            if wanted(message) if callable(wanted) else message["type"] == wanted:
                return message

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


def stalled_socket(server, table_id, user=None):
    """Reads nothing from the network until the test does."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.connect(("127.0.0.1", server.port))
    return Socket(server, table_id, user, sock=raw, max_queue=1, ping_interval=None)


METRICS_TOKEN = "for the host"


def figure(server, name):
    """From the `/metrics` of a server that was given `METRICS_TOKEN`."""
    text = Http(server).get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    return next((float(line.split()[-1]) for line in text.splitlines() if line.startswith(name)), 0)
