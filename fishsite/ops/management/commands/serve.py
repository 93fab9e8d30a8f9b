import math
import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from daphne.server import Server
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from fishsite.ops.backups import has_pending_migrations
from fishsite.ops.network import own_addresses
from fishsite.ops.static import collect_if_changed

BACKLOG = 2048  # After a restart, every player reconnects at once.
PING_SECONDS = 20


class Command(BaseCommand):
    help = "Bring the database and the static files up to date, then serve the site with Daphne."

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

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            prepare()
        except OSError as error:
            raise CommandError(f"Cannot write to FISH_DATA_DIR: {error}") from error
        try:
            settings.SECRET_KEY  # noqa: B018
        except ImproperlyConfigured:
            key = settings.DATA_DIR / "secret_key"
            raise CommandError(
                f"Cannot keep a key in {key}. Mend that, or set SECRET_KEY."
            ) from None
        # Imported only now, because it reads the collected files and schedules the runner.
        from fishsite.asgi import application

        def ready() -> None:
            # Each socket keeps its own time. Daphne would ping hundreds at once, while moves wait.
            server.ws_factory.autoPingInterval = PING_SECONDS
            self.announce(*server.listening_addresses[0])

        escaped_host = host.replace(":", r"\:")
        server: Server = Server(
            application,
            endpoints=[f"tcp:port={port}:interface={escaped_host}:backlog={BACKLOG}"],
            websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
            websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
            ping_interval=math.inf,
            ready_callable=ready,
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Cannot listen on {host}:{port}. Try another PORT or HOST.")

    def announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        here = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Fish is ready at http://{here}:{port}/ (Ctrl+C stops it)")
        if everywhere:
            for address in own_addresses() or [socket.gethostname()]:
                self.stdout.write(f"On the same network, open http://{address}:{port}/")
        self.stdout.flush()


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
