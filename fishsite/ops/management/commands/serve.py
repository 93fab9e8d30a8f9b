import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from fishsite import __version__
from fishsite.ops.backups import has_pending_migrations
from fishsite.ops.network import own_addresses
from fishsite.ops.static import collect_if_changed
from fishsite.server import listening
from fishsite.server.processes import Processes
from fishsite.server.supervisor import StartFailed, supervise
from games.common.workers import exit_with_parent


class Command(BaseCommand):
    help = "Bring the database and the static files up to date, then run the site's two processes."

    def get_version(self) -> str:
        return __version__

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default=os.environ.get("HOST") or "127.0.0.1",
            help="0.0.0.0 lets other devices in (default: $HOST, or 127.0.0.1)",
        )
        parser.add_argument(
            "--port",
            type=port_number,
            default=os.environ.get("PORT") or "8000",
            help="default: $PORT, or 8000",
        )
        parser.add_argument(
            "--pages-port",
            type=port_number,
            default=os.environ.get("FISH_PAGES_PORT") or None,
            help="where a proxy may send all but /ws/ (default: $FISH_PAGES_PORT, or nowhere)",
        )

    def handle(self, *args: Any, host: str, port: int, pages_port: int | None, **_: Any) -> None:
        if not hasattr(os, "fork"):
            raise CommandError("On this system, run `daphne fishsite.asgi:application` instead.")
        # systemd clears out old temporary files, but not from a folder that is locked.
        locks.lock(os.open(settings.RUN_DIR, os.O_RDONLY), locks.LOCK_SH)
        try:
            # In a process of its own, whose connections and memory the other two do not inherit.
            with ProcessPoolExecutor(1, get_context("fork"), exit_with_parent) as apart:
                apart.submit(prepare).result()
        except OSError as error:
            raise CommandError(f"Cannot write to FISH_DATA_DIR: {error}") from error
        try:
            settings.SECRET_KEY  # noqa: B018
        except ImproperlyConfigured:
            key = settings.SECRET_KEY_FILE
            raise CommandError(
                f"Cannot keep a key in {key}. Fix that, or set SECRET_KEY."
            ) from None
        front = bind(host, port)
        processes = Processes(front, None if pages_port is None else bind(host, pages_port))
        try:
            supervise(
                {"live": processes.live, "pages": processes.pages},
                on_ready=partial(self.announce, *front.getsockname()[:2]),
            )
        except StartFailed as failure:
            raise CommandError(f"The {failure} process could not start.") from None

    def announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        here = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Fish is ready at http://{here}:{port}/ (Ctrl+C stops it)")
        if everywhere:
            for address in own_addresses() or [socket.gethostname()]:
                self.stdout.write(f"On the same network, open http://{address}:{port}/")
        self.stdout.flush()


def bind(host: str, port: int) -> socket.socket:
    try:
        return listening.bind(host, port)
    except OSError:
        raise CommandError(f"Cannot listen on {host}:{port}. Try another PORT or HOST.") from None


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def prepare() -> None:
    with (settings.DATA_DIR / "setup.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)  # Processes that start together take turns.
        try:
            outdated = has_pending_migrations()
        except DatabaseError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
        if outdated:
            call_command("migrate", interactive=False, verbosity=0)
        connection.close()
        if settings.COLLECT_STATIC:
            collect_if_changed()
