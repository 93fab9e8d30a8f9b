"""Responses of any length in constant memory."""

from collections.abc import Iterable, Iterator
from contextvars import copy_context
from functools import partial

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.slow_work import let_pages_go_first, step_aside

_BLOCK_BYTES = 128 * 1024


def download(pieces: Iterable[bytes], content_type: str, filename: str) -> StreamingHttpResponse:
    """Stream `pieces`, which may query the database as they are made."""
    # In this request's language and time zone, which the middleware will have put away by then.
    next_block = partial(copy_context().run, _next_block, iter(pieces))
    response = StreamingHttpResponse(iter(next_block, b""), content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def _next_block(pieces: Iterator[bytes]) -> bytes:
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= _BLOCK_BYTES:
            break
        let_pages_go_first()
    step_aside()  # The reader may be slow.
    return bytes(block)
