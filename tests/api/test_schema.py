"""The schema is free of warnings, and the API keeps to it whatever it is sent."""

from collections import defaultdict
from itertools import cycle

import requests
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.strategies import just
from schemathesis import GenerationMode

from accounts.tokens import create_token
from games.tables import commands
from tests.api import script_types
from tests.api.conformance import strict_schema
from tests.clubs.helpers import enter, make_club, make_night
from tests.factories import finished_table, make_users, play_on, started_table, waiting_table
from tests.harness.waiting import PATIENCE
from tests.sheets.games import short_sheet

FUZZING = settings(phases=[Phase.generate], database=None, suppress_health_check=list(HealthCheck))
# For the second table, since chance seldom names the right seat and a fresh seq.
FITTING = {"remove": {"seat": 1}, "balance": {}, "take-over": {}, "notes": {"marks": []}}
# Nor does it write a legal game.
FITTING |= dict.fromkeys(["check", "import"], short_sheet())


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/tables/{id}/actions/" in (tmp_path / "schema.yml").read_text()


def test_the_scripts_types_are_those_of_the_schema():
    hint = "Run `python -m tests.api.script_types`."
    assert script_types.FILE.read_text() == script_types.declarations(), hint


def real_tables(name, path):
    """A player, and tables of theirs at every stage. Each operation has its own to spoil."""
    me, other = make_users(f"{name}-1", f"{name}-2")
    teams = [me, other, "easy", "easy", "easy", "easy"]
    tables = [
        waiting_table([me, other, None, "easy"]),
        waiting_table([me, other], private=True),
        play_on(started_table([me, other], turn_seconds=None, history="last"), 6),
        started_table(teams, "canadian-fish", pace="slow"),
        commands.perform(started_table([me, other]).id, other.pk, "leave"),
        commands.perform(started_table([me, "easy"]).id, me.pk, "leave"),
    ]
    if path.endswith("/balance/"):
        tables[1] = waiting_table(teams, "literature")
    if path.endswith("/take-over/"):
        tables[1] = started_table([other, "easy"], pace="slow", late_arrivals=True)
    if path.endswith(("/notes/", "/skip/")):
        tables[1] = started_table([me, "easy"])
    if path.endswith("/resume/"):
        tables[1] = commands.perform(started_table([me, "easy"]).id, me.pk, "pause")
    return me, [table.id for table in tables]


def real_club(name, path):
    """An organiser, and the ids that this path needs of a club with a night on."""
    boss, people = make_club(2, prefix=name)
    night, game = (
        make_night(boss, people, format="swiss"),
        enter(people[0], *zip(people, (9, 4), strict=True)),
    )
    return boss.me.user, {
        "id": [night.pk if "v1/events/" in path else boss.club.pk],
        "game": [game.pk],
    }


def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(server):
    ann, bob = make_users("ann", "bob")
    games = [
        finished_table([ann, bob], rated=True).id,
        finished_table([ann, bob, "easy", "easy", "easy", "easy"], "russian-fish", rated=True).id,
        commands.perform(started_table([ann, "easy"]).id, ann.pk, "leave").id,
    ]
    schema = schemathesis.openapi.from_dict(strict_schema())
    statuses = defaultdict(set)

    for number, result in enumerate(schema.get_all_operations()):
        operation = result.ok()
        player, ids = (
            real_tables(f"player{number}", operation.path)
            if "/tables/" in operation.path
            else (ann, [])
        )
        real = {"id": ids + games[: 2 if ids else 3], "username": ["ann", "BOB"]}
        if operation.path.startswith(("/api/v1/clubs/", "/api/v1/events/")):
            player, real = real_club(f"club{number}", operation.path)
        if operation.path.startswith("/api/v1/puzzles/"):
            real = {"id": ["lesson-1", "lesson-4"]}
        for status in fuzz(operation, server, create_token(player, "test"), real):
            statuses[operation.label].add(status)

    never_succeeded = {label for label, seen in statuses.items() if min(seen) >= 300}
    # These need one exact value, or a seat that a bot holds. test_access.py has them succeed.
    assert never_succeeded <= {
        f"POST /api/v1/tables/{{id}}/{route}/"
        for route in (
            *("actions", "ask-for-seat", "bring-here", "give-seat", "hand-over", "readmit"),
            *("refuse-seat", "return"),
        )
    } | {"POST /api/v1/clubs/{id}/games/", "POST /api/v1/puzzles/{id}/answer/"}


def fuzz(operation, server, token, real):
    """Send valid and invalid requests, most of them about real tables, games and players."""
    statuses, session = [], requests.Session()
    session.trust_env = False
    rounds = {GenerationMode.POSITIVE: 14}
    if operation.query or operation.body:  # Otherwise there is nothing to get wrong.
        rounds[GenerationMode.NEGATIVE] = 8
    for mode, examples in rounds.items():
        values = {name: cycle([*known, None]) for name, known in real.items()}

        @seed(1)
        @settings(FUZZING, max_examples=examples)
        @given(case=operation.as_strategy(mode), values=just(values), mode=just(mode))
        def attempt(case, values, mode):
            for name in values.keys() & case.path_parameters.keys():
                case.path_parameters[name] = next(values[name]) or case.path_parameters[name]
            case.headers.pop("Authorization", None)
            case.cookies.clear()
            body = FITTING.get(operation.path.split("/")[-2])
            if len(statuses) == 1 and body is not None and operation.method == "post":
                case.body = body
            headers = {"Authorization": f"Bearer {token}"}
            response = case.call(server.url, session, headers, timeout=PATIENCE)
            assert response.status_code < 500, case.as_curl_command()
            statuses.append(response.status_code)

        attempt()
    return statuses
