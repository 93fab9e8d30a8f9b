"""Running the arena, and small programs to seat in it."""

import json
import re
import shlex
import sys
from io import StringIO
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from games.engine import replay_from_json

DOCUMENTED_BOT = re.search(
    r"team-game bot\n.*?```python\n(.*?)```", (settings.BASE_DIR / "docs/bots.md").read_text(), re.S
)[1]


def arena(*arguments):
    out = StringIO()
    call_command("arena", "--jobs", "1", *map(str, arguments), stdout=out)
    return out.getvalue()


def cmd(*arguments):
    """-S starts Python sooner."""
    return "cmd:" + shlex.join([sys.executable, "-S", *map(str, arguments)])


def seat_for(source, folder, name="bot.py"):
    (folder / name).write_text(source)
    return cmd(folder / name)


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def read_replays(path):
    return [replay_from_json(game) for game in read_lines(path)]
