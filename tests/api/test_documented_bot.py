"""The bot in docs/api.md, run as its reader would run it."""

import os
import re
import subprocess
import sys

import pytest
from django.conf import settings

from accounts.tokens import create_token
from games.models import Game
from games.tables.state import loading
from tests.factories import make_users, waiting_table
from tests.harness.clients import Http
from tests.harness.waiting import PATIENCE, wait_until

SOURCE = re.search(r"```python\n(.*?)```", (settings.BASE_DIR / "docs/api.md").read_text(), re.S)[1]


@pytest.fixture
def run_bot(server):
    started = []

    def run(user, *arguments):
        env = {"FISH_SITE": server.url, "FISH_TOKEN": create_token(user, "bot"), "no_proxy": "*"}
        command = [sys.executable, "-c", SOURCE, *arguments]
        started.append(
            subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True)
        )
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()


def game_played_by(bot):
    said, _ = bot.communicate(timeout=4 * PATIENCE)
    assert bot.returncode == 0
    return Game.objects.get(pk=re.search(r"/replays/(\w+)/", said)[1])


def test_it_plays_the_site_s_bot_and_a_copy_of_itself(server, run_bot):
    ann, bob, cat = make_users("ann", "bob", "cat")
    table = waiting_table([bob, None])
    alone, host, joiner = run_bot(ann), run_bot(bob, table.id), run_bot(cat, table.id)
    wait_until(lambda: not loading.load(table.id).free_seats)
    Http(server, bob).post(f"/api/v1/tables/{table.id}/start/").raise_for_status()

    games = [game_played_by(bot) for bot in (alone, host, joiner)]
    assert [game.ending for game in games] == ["complete"] * 3
    assert games[1].pk == games[2].pk == table.id
    assert set(games[1].table.actions.values_list("made_by", flat=True)) == {"person"}
