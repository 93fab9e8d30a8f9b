"""A finished game read back from its log, and written out in the replay format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

import orjson

from accounts.models import User
from games.common import sql
from games.common.exports import ndjson
from games.common.identities import line_up
from games.common.wording import translated
from games.engine import Replay, action_from_json, deal_from_json
from games.engine.messages import gettext as _
from games.engine.replay import FORMAT
from games.models import Action, Ending, Game, MadeBy
from games.replays.archive import Filters, every_page, finished_game
from games.replays.recorded import game_for
from games.tables.outcome import results, verdicts
from games.tables.state.reading import check_rules_version
from games.tables.wire.types import Verdict

STOPS_EARLY = _("The record stops before the end, so the game is scored as it stood.")


class LoggedAction(NamedTuple):
    data: dict[str, Any]
    made_by: str
    made_at: datetime


@dataclass(frozen=True)
class StoredGame:
    """A game as the archive gives it, with its log."""

    game: Game
    log: Sequence[LoggedAction]

    @cached_property
    def replay(self) -> Replay:
        table = self.game.table
        actions = tuple(action_from_json(action.data) for action in self.log)
        return Replay(table.rules, deal_from_json(table.deal or {}), actions)


def record_of(game_id: str) -> StoredGame:
    """Refuses, with a 404, a game that is not over."""
    return records_of([finished_game(game_id)])[0]


def record_for(game_id: str, viewer: User | None) -> StoredGame:
    """As `record_of`, or else a recorded game that this viewer may see."""
    return with_log(game_for(game_id, viewer))


def with_log(game: Game) -> StoredGame:
    if game.recording is None:
        return records_of([game])[0]
    actions = game.recording.replay["actions"]
    return StoredGame(
        game, [LoggedAction(a, MadeBy.PERSON.value, game.finished_at) for a in actions]
    )


def records_of(games: Sequence[Game]) -> list[StoredGame]:
    """Reads all their logs in one query."""
    logs = defaultdict(list)
    for table_id, data, made_by, at in _log_rows(games):
        made_at = datetime.fromisoformat(at).replace(tzinfo=UTC)
        logs[table_id].append(LoggedAction(orjson.loads(data), made_by, made_at))
    return [StoredGame(game, logs[game.pk]) for game in games]


def _log_rows(games: Sequence[Game]) -> list[tuple[str, str, str, str]]:
    for game in games:
        check_rules_version(game.table)
    rows = Action.objects.filter(table__in=[game.pk for game in games]).order_by("table", "seq")
    columns = "table", "data", "made_by", sql.as_text("made_at")
    return sql.unconverted(rows.values_list(*columns)) if games else []


def export_game(game_id: str, viewer: User | None = None) -> dict[str, Any]:
    return export(record_for(game_id, viewer))


def export_lines(filters: Filters, viewer: User | None = None) -> Iterator[str]:
    """Every game that the archive would list, newest first, in constant memory, as `ndjson`.

    An action is stored as a JSON object, so its text is added to and never parsed.
    """
    for games in every_page(filters, viewer):
        logs = defaultdict(list)
        for table_id, data, made_by, at in _log_rows(games):
            # As `_moment` would give it. Parsing each time was a third of an export's cost.
            moment = f"{at[:10]}T{at[11:19]}.{(at.removesuffix('+00')[20:] + '000')[:3]}Z"
            logs[table_id].append(f'{data[:-1]},"by":"{made_by}","at":"{moment}"}}')
        for game, line in zip(games, ndjson(map(_without_actions, games)), strict=True):
            yield f'{line[:-2]},"actions":[{",".join(logs[game.pk])}]}}\n'
            # Its rows form cycles. Thousands of them would cost every table a full collection.
            vars(game).clear()


def export(record: StoredGame) -> dict[str, Any]:
    """`result` is what the actions give. Who won is in `verdict`, which may differ."""
    log = [data | {"by": made_by, "at": _moment(at)} for data, made_by, at in record.log]
    return _without_actions(record.game) | {"actions": log}


def _without_actions(game: Game) -> dict[str, Any]:
    """The deal and the actions are stored in the replay format, so nothing is played again."""
    told = summary(game)
    scores = [player["score"] for player in told["players"]]
    played_out = game.ending not in (Ending.RESIGNATION, Ending.ABANDONED)
    winners = [seat for seat, score in enumerate(scores) if played_out and score == max(scores)]
    return told | {
        "format": FORMAT,
        "rules_version": game.table.rules_version,
        **(game.table.deal or {}),
        "result": {"scores": scores, "winners": winners},
    }


def summary(game: Game) -> dict[str, Any]:
    """What a list shows of a game from the archive. It costs no query."""
    table, players = game.table, players_of(game)
    return {
        "id": game.pk,
        "variant": game.variant,
        "options": table.rules.options,
        "players": players,
        "started_at": table.started_at and _moment(table.started_at),
        "finished_at": _moment(game.finished_at),
        "moves": game.moves,
        **results.game_fields(game),
        "verdict": verdict_among(game, players),
        "rated": game.rated and not game.voided,
        "pool": game.pool,
        "private": game.private,
        "assisted": game.assisted,
        "recorded": game.recording is not None,
        "leavers": [player["seat"] for player in players if player["leaver"]],
    }


def verdict_of(game: Game) -> Verdict:
    """The result of a game from the archive in words."""
    return verdict_among(game, players_of(game))


def verdict_among(game: Game, players: Sequence[dict[str, Any]]) -> Verdict:
    names = [player["name"] for player in players]
    result = results.game_fields(game) | {"players": players}
    verdict = verdicts.tell(game.table.rules, result, names, None)
    if game.recording and game.ending == Ending.ABANDONED:
        verdict["reasons"].append({"code": "stopped", "seats": [], "text": translated(STOPS_EARLY)})
        verdict["text"] += f" {translated(STOPS_EARLY)}"
    return verdict


def players_of(game: Game) -> list[dict[str, Any]]:
    stored = game.seats
    named = line_up(game.table, ((result.seat, result) for result in stored))
    return [
        {
            "seat": result.seat,
            **named[result.seat],
            **({"kind": "person"} if game.recording and result.companion else {}),
            **results.seat_fields(result),
        }
        for result in stored
    ]


def _moment(at: datetime) -> str:
    """`at` is in UTC, whether or not it says so."""
    return at.isoformat("T", "milliseconds")[:23] + "Z"
