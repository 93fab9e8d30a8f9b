"""`manage.py review`. It needs no database, and pytest-django denies these tests one."""

import io
import json

import pytest
from django.core.management import call_command

from games.engine import replay_to_json
from tests.review.games import constructed

GAME = constructed("russian-fish", ["2C 3C 4C 5C 6C 7C", "", "JC", "", "", ""], ["0>1 JC"])


def test_each_game_gets_a_line_even_if_it_is_unfinished_or_refused(tmp_path):
    good = replay_to_json(GAME)
    path, out = tmp_path / "games.ndjson", io.StringIO()
    path.write_text("\n".join(map(json.dumps, [good | {"first": 1}, good])))
    with pytest.raises(SystemExit, match="1"):
        call_command("review", str(path), stdout=out, stderr=io.StringIO())
    refused, review = map(json.loads, out.getvalue().splitlines())
    assert refused["action"] == 0
    assert review["moves"][0]["better"]["type"] == "claim"
    assert review["moves"][0]["remarks"][0]["text"].startswith("Seat 0 could have claimed")
