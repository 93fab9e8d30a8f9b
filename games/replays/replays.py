"""A finished game read back from its log, and written out in the replay format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from accounts.models import User
from games.common.identities import line_up
from games.engine import Replay, action_from_json, deal_from_json, replay_to_json
from games.models import Action, Game
from games.replays.archive import Filters, every_page, finished_game
from games.tables.outcome import results, verdicts
from games.tables.state.loading import check_rules_version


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


def records_of(games: Sequence[Game]) -> list[StoredGame]:
    """Reads all their logs in one query."""
    for game in games:
        check_rules_version(game.table)
    logs = defaultdict(list)
    rows = Action.objects.filter(table__in=[game.pk for game in games]).order_by("table", "seq")
    for table_id, *action in rows.values_list("table", "data", "made_by", "made_at"):
        logs[table_id].append(LoggedAction._make(action))
    return [StoredGame(game, logs[game.pk]) for game in games]


def export_game(game_id: str) -> dict[str, Any]:
    return export(record_of(game_id))


def export_games(filters: Filters, viewer: User | None = None) -> Iterator[dict[str, Any]]:
    """Every game that the archive would list, newest first, in constant memory."""
    for games in every_page(filters, viewer):
        yield from map(export, records_of(games))


def export(record: StoredGame) -> dict[str, Any]:
    """`result` is what the actions give. Who won is in `verdict`, which may differ."""
    data = replay_to_json(record.replay)
    for action, logged in zip(data["actions"], record.log, strict=True):
        action |= {"by": logged.made_by, "at": _moment(logged.made_at)}
    return summary(record.game) | data | {"rules_version": record.game.table.rules_version}


def summary(game: Game) -> dict[str, Any]:
    """What a list shows of a game from the archive. It costs no query."""
    table = game.table
    return {
        "id": game.pk,
        "variant": game.variant,
        "options": table.rules.options,
        "players": players_of(game),
        "started_at": table.started_at and _moment(table.started_at),
        "finished_at": _moment(game.finished_at),
        "moves": game.moves,
        **results.game_fields(game),
        "verdict": verdict_of(game),
        "rated": game.rated and not game.voided,
        "pool": game.pool,
        "private": game.private,
        "assisted": game.assisted,
        "leavers": [result.seat for result in game.results.all() if result.leaver],
    }


def verdict_of(game: Game, seat: int | None = None) -> dict[str, Any]:
    """The result of a game from the archive in words, for the player in `seat` or for anyone."""
    names = [player["name"] for player in players_of(game)]
    return verdicts.tell(game.table.rules, results.stored(game, game.results.all()), names, seat)


def players_of(game: Game) -> list[dict[str, Any]]:
    named = line_up((result.seat, result) for result in game.results.all())
    return [
        {
            "seat": result.seat,
            **named[result.seat],
            **results.seat_fields(result),
        }
        for result in game.results.all()
    ]


def _moment(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
