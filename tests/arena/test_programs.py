"""`cmd:` seats."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError

from accounts.tokens import create_token
from benchmarks.checkout_bot import read_rules
from games import bots, engine
from games.models import Game
from tests.arena.programs import DOCUMENTED_BOT, arena, read_lines, read_replays, seat_for
from tests.factories import make_users, waiting_table
from tests.harness.clients import Http
from tests.harness.waiting import PATIENCE, wait_until

# Notes its own process, and a child's, then does as the test says.
UNRULY = """
import json, os, subprocess, sys, time
child = subprocess.Popen(["sleep", "300"], stdout=subprocess.DEVNULL)
with open(os.path.join(os.path.dirname(__file__), "pids"), "a") as pids:
    print(os.getpid(), child.pid, file=pids)
view = json.loads(input())
{}
time.sleep(300)
"""
LISTENER = """
import json, random, sys
with open(__file__ + ".heard", "w") as heard:
    for line in sys.stdin:
        heard.write(line)
        view = json.loads(line)
        if ask := view.get("legal", {}).get("ask"):
            move = {"type": "ask", "target": ask["targets"][0], "rank": ask["wanted"][0]}
            print(json.dumps({"type": "action", "seq": view["seq"], "ref": 1, "action": move}))
"""


def started(folder):
    return (folder / "pids").read_text().split() if (folder / "pids").exists() else []


def all_have_ended(folder):
    command = ["ps", "-o", "stat=", "-p", ",".join(started(folder))]
    states = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return all(state.startswith("Z") for state in states)


def test_the_documented_bot_plays_every_team_game_alike_in_any_number_of_jobs(tmp_path):
    bot, out = seat_for(DOCUMENTED_BOT, tmp_path), tmp_path / "games"
    seats = ("--seats", ",".join([bot, "easy"] * 3), "--games", 2, "--out", out)
    for variant in ("russian-fish", "canadian-fish", "literature"):
        assert "Stalled games: 0" in arena(variant, *seats)
    alone = read_replays(out)
    arena("literature", *seats, "--jobs", 2)
    assert read_replays(out) == alone


def test_the_documented_bot_plays_at_a_table(server):
    [ann] = make_users("ann")
    table = waiting_table([ann, *["easy"] * 5], variant="literature", pace="instant")
    Http(server, ann).post(f"/api/v1/tables/{table.id}/start/").raise_for_status()
    env = {"FISH_SITE": server.url, "FISH_TOKEN": create_token(ann, "bot"), "no_proxy": "*"}
    command = [sys.executable, "-c", DOCUMENTED_BOT, table.id]
    said = subprocess.check_output(command, env=os.environ | env, timeout=4 * PATIENCE)
    assert said.startswith(b"Scores")
    assert Game.objects.get(pk=table.id).ending in ("complete", "decided")


def test_a_program_hears_what_the_socket_would_tell_its_seat_and_no_more(tmp_path):
    seats = f"easy,{seat_for(LISTENER, tmp_path)},easy"
    arena("go-fish", "--seats", seats, "--games", 1, "--out", tmp_path / "games")
    [replay] = read_replays(tmp_path / "games")
    heard = read_lines(tmp_path / "bot.py.heard")
    assert sum(line["type"] == "ok" for line in heard) == sum(a.seat == 1 for a in replay.actions)
    views = [line for line in heard if line["type"] != "ok"]
    positions = [engine.start(replay.rules, replay.deal)]
    for action in replay.actions:
        positions.append(engine.apply(positions[-1][0], action))
    for view, (state, events) in zip(views, positions, strict=True):
        seen = [engine.event_to_json(event) for event in engine.visible_events(events, 1)]
        allowed = engine.view_to_json(engine.view_of(state, 1))
        allowed["log" if view is views[0] else "events"] = seen
        assert {name: view.pop(name) for name in allowed} == json.loads(json.dumps(allowed))
        assert not re.search(r'"[2-9TJQKA][CDHS]"', json.dumps(view | {"rules": None}))
    documented = (settings.BASE_DIR / "docs/socket.md").read_text()
    assert all(f"`{name}`" in documented for name in {*views[0], *views[1]} - {"poll"})


def test_a_level_plays_as_a_program_and_claims_out_of_turn(tmp_path):
    script = settings.BASE_DIR / "benchmarks/checkout_bot.py"
    bot = f"cmd:{sys.executable} {script} {settings.BASE_DIR} medium"
    seats, out = f"{bot},easy,medium,easy,medium,easy", tmp_path / "games"
    arena("canadian-fish", "--seats", seats, "--games", 4, "--off-turn", "--out", out)
    out_of_turn = 0
    for replay in read_replays(out):
        state, _ = engine.start(replay.rules, replay.deal)
        for action in replay.actions:
            out_of_turn += action.seat == 0 != state.turn
            state, _ = engine.apply(state, action)
    assert out_of_turn


def test_a_checkout_plays_on_unless_an_option_that_it_lacks_is_switched_on():
    def message(**options):
        return {"variant": "literature", "seats": 6, "options": options}

    rules = read_rules(engine, message(must_hold=False, from_the_future=False))
    assert rules == engine.rules_for("literature", 6, {"must_hold": False})
    with pytest.raises(engine.InvalidSetup, match="from_the_future"):
        read_rules(engine, message(from_the_future=True))


@pytest.mark.parametrize(
    ("deed", "complaint", "answer"),
    [
        ("sys.exit(3)", "ended with status 3", "(none)"),
        ("print('\\x1b[2Jhello')", "other than a JSON object", "?[2Jhello"),
        ("print('[' * 50_000)", "other than a JSON object", "[[["),
        ("print('x' * 10**6)", "more than 65,536 bytes", "xxx"),
        ("""print('{"type": "resign"}')""", 'the "type" "action"', "resign"),
        ("""print('{"type": "wait"}')""", 'the "type" "action"', "wait"),
        ("""print('{"type": "action", "seq": 7}')""", 'latest "seq", which is 0', '"seq": 7'),
        (
            "print(json.dumps({'type': 'action', 'seq': 0, 'action': "
            "{'type': 'ask', 'target': 0, 'rank': view['hand'][0][0]}}))",
            "made an illegal move",
            '"target": 0',
        ),
    ],
)
def test_a_bad_answer_ends_the_run_and_is_shown(tmp_path, deed, complaint, answer):
    with pytest.raises(CommandError) as caught:
        arena("go-fish", "--seats", f"{seat_for(UNRULY.format(deed), tmp_path)},easy")
    what, request, answered = str(caught.value).splitlines()
    assert "In game 1, cmd:" in what
    assert complaint in what
    assert json.loads(request.removeprefix("Request: "))["type"] == "view"
    assert answer in answered
    wait_until(lambda: all_have_ended(tmp_path))


@pytest.mark.parametrize(
    ("command", "complaint"),
    [("sleep 300", "no answer within 0.2"), ("""yes '{"type":"say"}'""", "no (move|answer)")],
)
def test_a_program_that_never_moves_is_timed_out(command, complaint):
    with pytest.raises(CommandError, match=complaint):
        arena("go-fish", "--seats", f"cmd:{command},easy", "--timeout", 0.2)


@pytest.mark.parametrize(("jobs", "blow"), [(1, signal.SIGKILL), (2, signal.SIGTERM)])
def test_no_program_outlives_the_arena(tmp_path, jobs, blow):
    seats = f"{seat_for(UNRULY.format(''), tmp_path)},easy"
    flags = ["--seats", seats, "--jobs", str(jobs), "--timeout", "300"]
    command = [sys.executable, settings.BASE_DIR / "manage.py", "arena", "go-fish", *flags]
    with subprocess.Popen(command, env=os.environ | {"FISH_DATA_DIR": str(tmp_path)}) as run:
        try:
            wait_until(lambda: len(started(tmp_path)) == 2 * jobs)
            assert not all_have_ended(tmp_path)
        finally:
            run.send_signal(blow)
    wait_until(lambda: all_have_ended(tmp_path))


def test_what_the_site_calls_knows_no_outside_seat():
    rules = engine.rules_for("go-fish", 2)
    view = engine.view_of(engine.State.before_deal(rules), 0)
    with pytest.raises(ValueError, match="no bot level"):
        bots.choose_action("cmd:true", view, (), None)
