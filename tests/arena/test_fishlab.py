"""`fishlab:` seats."""

import json
import shutil
import stat
import sys
import tempfile
from dataclasses import replace
from zipfile import ZipFile, ZipInfo

import pytest
from django.core.management import CommandError

from games import engine
from games.arena import Match
from games.arena.outside import ProgramFailed, open_package
from tests.arena.programs import arena, read_lines, read_replays

# It never declares unless forced, and then only seat 2 is confident.
BOT = """
import json, os, random, sys
random.seed(1)
for line in sys.stdin:
    request = json.loads(line)
    op, state, answer = request["op"], request.get("state"), {"ok": True}
    if op == "hello":
        cards = request["cards"]
    elif op == "new_game":
        heard = open(os.environ["HEARD"] + str(request["seat"]), "a", buffering=1)
    elif op == "declare_poll":
        answer = {"action": "none"}
    elif op == "pass":
        answer = {"action": "pass", "to": request["candidates"][-1]}
    elif op == "forced":
        answer = {"action": "declare", "set": request["set"], "owner": [state["seat"]] * 6}
        answer["confidence"] = 0.7 if state["seat"] == 2 else 0
    else:
        sets = {cards.index(card) // 6 for card in state["hand"]}
        wanted = [c for at, c in enumerate(cards) if at // 6 in sets and c not in state["hand"]]
        rivals = [s for s in range(6) if (s - state["seat"]) % 2 and state["hand_counts"][s]]
        answer = {"action": "ask", "card": random.choice(wanted), "target": random.choice(rivals)}
    if state:
        heard.write(line)
    print(json.dumps(json.loads(os.environ.get(op.upper(), "null")) or answer))
"""


def package(tmp_path, answers=None, **manifest):
    """Its program is not executable: that is for the host to see to."""
    folder = tmp_path / "Bot"
    folder.mkdir()
    (folder / "play").write_text(f"#!{sys.executable} -S{BOT}")
    env = {op.upper(): json.dumps(answer) for op, answer in (answers or {}).items()}
    usual = {"format": "fishlab-bot/1", "name": "Bot", "run": ["./play"]}
    usual["env"] = env | {"HEARD": str(tmp_path / "heard")}
    (folder / "fishbot.json").write_text(json.dumps(usual | manifest))
    return folder


def play(path, *flags):
    return arena("canadian-fish", "--seats", ",".join([f"fishlab:{path}", "easy"] * 3), *flags)


def test_a_zip_plays_whole_games_and_each_seat_is_told_its_own_position(tmp_path, monkeypatch):
    zipped = shutil.make_archive(package(tmp_path), "zip", tmp_path, "Bot")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    play(zipped, "--games", 1, "--out", tmp_path / "games")
    assert not list(tmp_path.glob("fishlab-*"))
    [replay] = read_replays(tmp_path / "games")
    states = [engine.start(replay.rules, replay.deal)[0]]
    for action in replay.actions:
        states.append(engine.apply(states[-1], action)[0])

    requests = [line for seat in (0, 2, 4) for line in read_lines(tmp_path / f"heard{seat}")]
    assert {"declare_poll", "ask"} <= {request["op"] for request in requests}
    for request in requests:
        told = request["state"]
        state = states[len(told["history"])]
        assert sorted(told["hand"]) == sorted(state.hands[told["seat"]])
        assert told["hand_counts"] == [len(hand) for hand in state.hands]
        assert told["score"] == [told["set_winner"].count(team) for team in (0, 1)]
        assert told["hand"] or state.turn == told["seat"]
    history = max((request["state"]["history"] for request in requests), key=len)
    for event, action, after in zip(history, replay.actions, states[1:], strict=False):
        assert event["actor"] == action.seat
        assert event["counts"] == [len(hand) for hand in after.hands]
        if event["t"] == "declare":
            assert sorted(event["owner"]) == sorted(seat for _, seat in action.holders)


def test_with_no_opponent_left_the_most_confident_partner_claims(tmp_path):
    rules = engine.rules_for("canadian-fish", 6)
    match = Match(rules, (f"fishlab:{package(tmp_path)}", "easy") * 3, games=1, seed=1)
    state, _ = engine.start(rules, match.deal(0))
    cards = rules.deck.cards
    state = replace(state, hands=(cards[:18], (), cards[18:36], (), cards[36:], ()))
    with match.seated() as players:
        for seat, player in enumerate(players):
            player.begin(0, engine.view_of(state, seat), ())
        claim = players[0].move()
    assert claim == engine.Claim.of(2, {f"{rank}S": 2 for rank in "234567"})
    thresholds = [line["threshold"] for line in read_lines(tmp_path / "heard2")]
    assert thresholds == sorted(thresholds, reverse=True)
    assert thresholds[-1] <= 0.7 < thresholds[-2]


def test_a_declaration_names_the_cards_in_fishlab_s_order(tmp_path):
    declare = {"action": "declare", "set": 8, "owner": [0, 0, 2, 2, 4, 4]}
    folder = package(tmp_path, {"declare_poll": declare}, poll_off_turn=False)
    with pytest.raises(CommandError, match="illegal move") as caught:
        play(folder)  # It declares the same set again.
    state = json.loads(str(caught.value).splitlines()[1].removeprefix("Request: "))["state"]
    assert state["set_active"] == [True] * 8 + [False]
    assert state["history"][0]["owner"] == declare["owner"]
    assert [line["state"]["turn"] for line in read_lines(tmp_path / "heard0")] == [0, 0]
    assert not read_lines(tmp_path / "heard2")


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ({"hello": {"ok": False}}, 'did not answer {"ok": true}'),
        ({"ask": {"error": "no idea"}}, "(?s)reported an error.*Request:.*Answer:.*no idea"),
        ({"ask": {"action": "none"}}, 'with "action" ask'),
        ({"ask": {"action": "ask", "card": "2S", "target": 2}}, "illegal move"),
        ({"declare_poll": {"action": "declare", "set": -1, "owner": [0] * 6}}, "from 0 to 8"),
        ({"declare_poll": {"action": "declare", "set": 1, "owner": [0]}}, "six seats"),
        ({"declare_poll": {"action": "declare", "set": 1, "owner": [1] * 6}}, "illegal move"),
    ],
)
def test_a_bad_answer_ends_the_run(tmp_path, answers, complaint):
    with pytest.raises(CommandError, match=complaint):
        play(package(tmp_path, answers))


@pytest.mark.parametrize(
    ("manifest", "complaint"),
    [
        ({"format": "other"}, '"format" must be'),
        ({"run": "./play"}, '"run" must be a list'),
        ({"env": {"A": 1}}, '"env" must be'),
        ({"timeout_ms": "soon"}, '"timeout_ms" must be'),
        ({"run": ["./absent"]}, "Cannot start fishlab:"),
        ({"run": ["sleep", "300"], "timeout_ms": 100}, "(?s)no answer within 0.5.*hello"),
    ],
)
def test_a_bad_manifest_is_explained(tmp_path, manifest, complaint):
    with pytest.raises(CommandError, match=complaint):
        play(package(tmp_path, **manifest))


@pytest.mark.parametrize(
    ("given", "used"), [(0, 500), (-1, 500), (2500.5, 2500), (10_000, 10_000), (10**9, 120_000)]
)
def test_the_timeout_is_clamped(tmp_path, given, used):
    with open_package(package(tmp_path, timeout_ms=given)) as opened:
        assert opened.timeout_ms == used


def test_nothing_outside_the_package_is_made_executable(tmp_path):
    outside = tmp_path / "notes"
    outside.touch(0o600)
    with open_package(package(tmp_path, run=["../notes"])):
        assert stat.S_IMODE(outside.stat().st_mode) == 0o600


def test_a_package_s_own_python_is_used_once_it_is_there(tmp_path):
    folder = package(tmp_path, run=["python3", "play"], python={"requirements": "needs.txt"})
    with open_package(folder) as opened:
        assert opened.run == ["python3", "play"]
    own = folder / ".venv/bin/python"
    own.parent.mkdir(parents=True)
    own.symlink_to(sys.executable)
    with open_package(folder) as opened:
        assert opened.run == [str(own), "play"]


def test_what_a_mac_adds_to_a_zip_is_dropped_and_a_link_is_refused(tmp_path):
    zipped = tmp_path / "Bot.zip"
    shutil.make_archive(package(tmp_path), "zip", tmp_path, "Bot")
    with ZipFile(zipped, "a") as archive:
        for name in ("__MACOSX/fishbot.json", "Bot/._play", "Bot/.DS_Store"):
            archive.writestr(name, "")
    with open_package(zipped) as opened:
        assert sorted(path.name for path in opened.folder.iterdir()) == ["fishbot.json", "play"]
    link = ZipInfo("Bot/weights")
    link.external_attr = stat.S_IFLNK << 16
    with ZipFile(zipped, "a") as archive:
        archive.writestr(link, "elsewhere")
    with pytest.raises(ProgramFailed, match="symbolic link"), open_package(zipped):
        pass


def test_what_is_no_package_is_refused(tmp_path):
    (tmp_path / "notes.zip").write_text("not a zip")
    for path in (tmp_path, tmp_path / "notes.zip", tmp_path / "absent"):
        with pytest.raises(CommandError, match="Cannot use the package"):
            play(path)
