"""Responses of any length in constant memory."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextvars import copy_context
from functools import partial

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_BLOCK_BYTES = 512 * 1024


class Download(StreamingHttpResponse):
    """Under ASGI, Django would read a plain iterator to its end before sending a byte."""

    def __init__(self, pieces: Iterable[bytes], content_type: str) -> None:
        # In this request's language and time zone, whatever has been served since.
        self.next_block = partial(copy_context().run, _next_block, iter(pieces))
        super().__init__(_blocks(self.next_block), content_type=content_type)


def download(pieces: Iterable[bytes], content_type: str, filename: str) -> Download:
    """Stream `pieces`, which may query the database as they are made."""
    response = Download(pieces, content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # GZipMiddleware would make each block a gzip stream of its own, and many clients stop
    # reading after the first.
    response["Content-Encoding"] = "identity"
    return response


async def _blocks(next_block: partial[bytes]) -> AsyncIterator[bytes]:
    while block := await sync_to_async(next_block)():
        yield block


def _next_block(pieces: Iterator[bytes]) -> bytes:
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= _BLOCK_BYTES:
            break
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()  # A slow reader must not keep one of the pool's connections.
    return bytes(block)
