import json
import zlib

import pytest
from django.utils import translation

from accounts import slow_work, streaming
from tests.accounts.helpers import streamed
from tests.api.helpers import Api, abandoned_game


def test_a_stream_of_several_blocks_is_not_gzipped_block_by_block(ann, monkeypatch):
    monkeypatch.setattr(streaming, "_BLOCK_BYTES", 1)
    played = [abandoned_game([ann, "easy"]).id for _ in range(2)]
    response = Api().get("players/ann/games/", headers={"Accept-Encoding": "gzip"})
    first_stream = zlib.decompress(streamed(response), wbits=31)  # Many clients read no further.
    assert [json.loads(line)["id"] for line in first_stream.splitlines()] == played[::-1]


@pytest.mark.django_db
def test_a_stream_is_made_only_as_it_is_read_and_lets_pages_go_first(monkeypatch):
    pauses = []
    monkeypatch.setattr(slow_work.NO_PAGE_IS_RUNNING, "wait", pauses.append)
    pieces = iter([b"x" * 1024] * 1000)
    sent = next(iter(streaming.download(pieces, "text/plain", "x.txt")))
    assert (len(sent), len(list(pieces))) == (128 * 1024, 1000 - 128)
    assert len(pauses) == 127


@pytest.mark.django_db
def test_a_stream_keeps_its_requests_language_whatever_is_served_meanwhile():
    with translation.override("fr"):
        pieces = (translation.get_language().encode() for _ in range(1))
        response = streaming.download(pieces, "text/plain", "x.txt")
    with translation.override("es"):
        assert streamed(response) == b"fr"
