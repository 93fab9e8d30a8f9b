"""`manage.py replay`. It needs no database, and pytest-django denies these tests one."""

import io
import json
import tracemalloc
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games import engine
from games.engine import files

CASES = Path(__file__).parent / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


GAME = cases("games.ndjson")[0]


@pytest.fixture
def replay(tmp_path):
    def run(content):
        path, out, err, status = tmp_path / "games", io.StringIO(), io.StringIO(), 0
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command("replay", str(path), stdout=out, stderr=err)
        except SystemExit as stop:
            status = stop.code
        run.messages = err.getvalue()
        return status, [json.loads(line) for line in out.getvalue().splitlines()]

    return run


@pytest.mark.parametrize("name", ["games.ndjson", "rules-version-1.ndjson"])
def test_stored_games_keep_their_meaning(replay, name):
    assert replay((CASES / name).read_bytes()) == (0, [game["expect"] for game in cases(name)])


def test_every_variant_has_a_stored_game_for_the_current_rules():
    stored = cases(f"rules-version-{engine.RULES_VERSION}.ndjson")
    assert [game["variant"] for game in stored] == list(engine.VARIANTS)
    assert all(game["expect"]["finished"] for game in stored)


def test_refusals_name_the_game_the_action_and_the_reason(replay):
    status, lines = replay((CASES / "refused.ndjson").read_bytes())
    assert status == 1
    assert [line["action"] for line in lines] == [g["refused_at"] for g in cases("refused.ndjson")]
    assert lines[0] == {"error": "Seat 1 holds no low club, so cannot ask for one.", "action": 2}
    assert "Game 2 ('asking a teammate'), action 0: Seat 0 cannot ask seat 2" in replay.messages


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(GAME, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(GAME, indent=0),
        json.dumps([GAME], indent="\t"),
        json.dumps(GAME).encode("utf-16"),
        f"[]\n[ ]\n[{json.dumps(GAME)}]\n[]",
        f"\n\n  {json.dumps(GAME)}  \r\r",
        json.dumps(GAME).replace('"TD"', '"10d"').replace('"7C"', '" 7♣"'),
    ],
    ids=["bom-crlf", "unindented", "array", "utf-16", "empty-arrays", "blank-lines", "typed-cards"],
)
def test_files_are_read_as_people_save_them(replay, content):
    assert replay(content) == (0, [GAME["expect"]])


def test_a_broken_line_spoils_only_itself(replay):
    line = json.dumps(GAME)
    status, lines = replay(f"{line}\n{line[:-9]}\n{line}\n")
    assert (status, lines[0], lines[2]) == (1, GAME["expect"], GAME["expect"])
    assert "not valid JSON" in lines[1]["error"]
    assert "Game 2 (line 2)" in replay.messages


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "no game"),
        ('{"name": "Zoë"}'.encode("cp1252"), "Byte 13 of the file is not UTF-8 text. Save"),
        ('{"name": "Аня"}'.encode("cp1251"), "Save the file as UTF-8"),
        (json.dumps([{"name": "x" * files.MAX_GAME_CHARACTERS}]), "over 1 MiB"),
        ("7", "A game is a JSON object"),
        ("[" * 100_000, "too deep"),
        ('{"first": 0, "first": 1}', "given twice"),
        (json.dumps(GAME | {"format": 2}), "newest known here is 1"),
        (json.dumps(GAME | {"options": {"jokers": True}}), "no option 'jokers'"),
        (json.dumps(GAME | {"first": 6}), "seat from 0 to 5"),
        (json.dumps(GAME | {"result": {"scores": [1, 0] * 3}}), "but the actions give"),
        (json.dumps(GAME | {"result": {"winners": [1, 3, 5]}}), "but the actions give"),
        (json.dumps(GAME | {"name": "x" * files.MAX_GAME_CHARACTERS}), "over 1 MiB"),
        (json.dumps([0] * (files.MAX_GAMES + 1)), "over 50,000 games"),
        (b" " * (files.MAX_FILE_BYTES + 1), "over 64 MiB"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_fault_outside_the_actions_has_no_action(replay, content, reason):
    status, (line,) = replay(content)
    assert (status, line["action"]) == (1, None)
    assert reason in line["error"]


def test_a_broken_array_gives_the_games_before_the_break_and_its_place(replay):
    status, (good, bad) = replay(f"[\n{json.dumps(GAME)}\n  {{}}]")
    assert (status, good) == (1, GAME["expect"])
    assert "line 3, column 3" in bad["error"]


def test_games_are_read_whole_and_the_text_is_copied_only_a_few_times(monkeypatch):
    tail = {"fish": "🐟\n", "numbers": [-1.5e-10, 12345], "words": [True, False, None]}
    games = [{"name": "x" * length} | tail for length in range(300)]
    text, windows, raw_decode = json.dumps(games), set(), json.JSONDecoder.raw_decode

    def parse(decoder, window, at=0):
        windows.add(window)
        return raw_decode(decoder, window, at)

    monkeypatch.setattr(files, "MAX_GAME_CHARACTERS", 4096)
    monkeypatch.setattr(json.JSONDecoder, "raw_decode", parse)
    assert [entry.data for entry in files.read_games(text)] == games
    assert sum(map(len, windows)) < 3 * len(text)


def test_a_huge_array_is_never_held_in_memory(monkeypatch):
    monkeypatch.setattr(files, "MAX_GAME_CHARACTERS", 1024)
    content = "[" + "{}," * 2**20 + "{}]"
    tracemalloc.start()
    try:
        (entry,) = files.read_games(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "over 50,000 games" in str(entry.error)
    assert peak < 3 * len(content)


@pytest.mark.parametrize("over", range(1, 70))
def test_a_game_is_too_long_wherever_the_limit_falls(monkeypatch, over):
    game = {"name": "x" * 50, "fish": "🐟\n", "numbers": [-1.5e-10, 12345], "words": [True, None]}
    text = json.dumps(game)
    monkeypatch.setattr(files, "MAX_GAME_CHARACTERS", len(text))
    assert [entry.data for entry in files.read_games(text + " ")] == [game]
    monkeypatch.setattr(files, "MAX_GAME_CHARACTERS", len(text) - over)
    assert "over 1 MiB" in str(next(files.read_games(text)).error)


def test_lines_that_each_open_a_bracket_are_not_read_again_and_again(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    *broken, last = files.read_games(('{"a":[' + "1," * 500 + "\n") * 300)
    assert len(broken) < 10
    assert "Too many lines are broken" in str(last.error)


def test_deep_nesting_in_any_field_is_refused():
    deep = []
    for _ in range(2000):
        deep = [deep]
    action = GAME["actions"][0]
    games = [
        *(GAME | {field: deep} for field in [*GAME, "format", "rules_version", "result"]),
        *(GAME | {"actions": [action | {field: deep}]} for field in action),
        *(GAME | {"options": {name: deep}} for name in ("book", "bluff")),
        *(GAME | {"result": {name: deep}} for name in ("scores", "winners")),
    ]
    for game in games:
        if deep is not game["name"] and deep is not game["expect"]:
            with pytest.raises(engine.RefusedReplay):
                engine.replay_from_json(game).final_state()


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(GAME).encode())))
    call_command("replay", "-", stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue()) == GAME["expect"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        call_command("replay", str(tmp_path / "nowhere"))
