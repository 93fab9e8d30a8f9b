import asyncio
import json
from functools import partial
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from accounts import streaming
from games.live import downloads
from games.live.guards import MAX_UNREAD_BYTES
from tests.accounts.helpers import streamed
from tests.api.helpers import Api, abandoned_game


def test_a_stream_of_several_blocks_is_not_gzipped_block_by_block(ann, monkeypatch):
    monkeypatch.setattr(streaming, "_BLOCK_BYTES", 1)
    played = [abandoned_game([ann, "easy"]).id for _ in range(2)]
    response = Api().get("players/ann/games/", headers={"Accept-Encoding": "gzip"})
    assert [json.loads(line)["id"] for line in streamed(response).splitlines()] == played[::-1]


@pytest.mark.django_db
def test_a_stream_is_made_only_as_it_is_read():
    pieces = iter([b"x" * 1024] * 1000)

    @async_to_sync
    async def first_block(response):
        return await anext(aiter(response))

    sent = first_block(streaming.download(pieces, "text/plain", "x.txt"))
    assert (len(sent), len(list(pieces))) == (64 * 1024, 1000 - 64)


@pytest.mark.parametrize("reads", [True, False])
def test_a_stream_waits_for_a_slow_reader_and_drops_a_stalled_one(monkeypatch, reads):
    monkeypatch.setattr(downloads, "MAX_STALL_SECONDS", 60 if reads else 0)
    block, happened = b"x" * (MAX_UNREAD_BYTES + 1), []

    def empty_buffer(why):
        happened.append(why)
        transport.dataBuffer = b""

    async def daphne_send(protocol, message):
        happened.append("sent")
        protocol.transport.dataBuffer += message["body"]
        if reads:
            asyncio.get_running_loop().call_soon(empty_buffer, "read")

    async def application(scope, receive, send):
        for _ in range(2):
            await send({"type": "http.response.body", "body": block, "more_body": True})

    transport = SimpleNamespace(dataBuffer=b"", abortConnection=partial(empty_buffer, "dropped"))
    send = partial(daphne_send, SimpleNamespace(transport=transport))
    async_to_sync(downloads.paced_by_reader(application))({}, None, send)
    assert happened == ["sent", "read" if reads else "dropped"] * 2
