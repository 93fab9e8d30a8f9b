"""Carries notices from the pages process to the live one: a Unix connection for each."""

import asyncio
import socket
from contextlib import closing, suppress
from pathlib import Path

import orjson

from games.live import notices

SEND_SECONDS = 1


def send(path: Path, notice: notices.Notice) -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(SEND_SECONDS)
        connection.connect(str(path))
        connection.sendall(orjson.dumps(notice))


async def receive(listening: socket.socket) -> None:
    async def pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(orjson.JSONDecodeError):  # Its sender died halfway.
            notices.send(orjson.loads(await reader.read()))

    await asyncio.start_unix_server(pass_on, sock=listening, backlog=socket.SOMAXCONN)
