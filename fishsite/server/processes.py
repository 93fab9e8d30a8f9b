"""What each of the two processes runs. `serve` imports this once, and then forks them."""

import faulthandler
import os
import socket
import sys
from collections.abc import Callable
from functools import partial

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from fishsite.ops import daily_backups
from fishsite.server import forwarding, listening, pages, tuning
from games import jobs
from games.live import background, link, notices
from games.routing import websocket_application

PAGES_NICENESS = 5  # Moves go first when the cores are busy.
# A page gives up the interpreter's lock at every query, and beside a heavy one would wait
# Python's usual 5 ms to get it back each time. In live, a shorter interval only costs CPU.
PAGES_SWITCH_SECONDS = 0.0002
HUNG_SECONDS = 60.0


async def put_off_exit() -> None:
    """Once the event loop stops calling this, the process says where it is stuck and ends."""
    faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)


def start_live() -> None:
    tuning.tune()
    jobs.start_loops()


def start_pages() -> None:
    jobs.start_jobs()
    jobs.schedule(daily_backups.back_up_if_due, daily_backups.CHECK_SECONDS)


class Processes:
    """The supervisor keeps these sockets open, so that callers wait while a process restarts."""

    def __init__(self, port: socket.socket, pages_port: socket.socket | None) -> None:
        self._port, self._pages_port = port, pages_port
        self._pages_path = settings.RUN_DIR / "pages.sock"
        self._notices_path = settings.RUN_DIR / "notices.sock"
        self._notices = listening.bind_path(self._notices_path)

    def live(self, on_ready: Callable[[], None]) -> None:
        def start() -> None:
            start_live()
            background.spawn(link.receive(self._notices))
            background.repeat(put_off_exit, HUNG_SECONDS / 10)
            on_ready()

        http = partial(forwarding.forward, self._pages_path)
        application = ProtocolTypeRouter({"http": http, "websocket": websocket_application})
        listening.listen(application, [self._port], start)

    def pages(self, on_ready: Callable[[], None]) -> None:
        def start() -> None:
            start_pages()
            background.repeat(put_off_exit, HUNG_SECONDS / 10)
            on_ready()

        os.nice(PAGES_NICENESS)
        sys.setswitchinterval(PAGES_SWITCH_SECONDS)
        tuning.allow_many_sockets()
        notices.set_outlet(partial(link.send, self._notices_path))
        # Twisted deletes a Unix socket as it stops, so this one cannot be the supervisor's.
        sockets = [listening.bind_path(self._pages_path), *filter(None, [self._pages_port])]
        listening.listen(forwarding.as_first_received(pages.application()), sockets, start)
