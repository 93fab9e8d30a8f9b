"""Games on a simulated clock, with the site's own line-up, bots and pacing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from random import Random
from typing import NamedTuple

from django.test import Client

from games import bots, engine
from games.tables import clocks
from games.tables.runner import POLL_SECONDS
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot

#: For a bot to choose its move and for the server to store it. `--real` shows how close that is.
SECONDS_OF_WORK = 0.03


class Move(NamedTuple):
    before: Snapshot
    action: engine.Action
    seconds: float  # since the move before it

    @property
    def is_players(self) -> bool:
        return self.action.seat == self.before.people[0].number


def play_bots(client: Client, variant: str) -> Snapshot:
    """The table that a new visitor gets from the button that starts a game against bots."""
    answer = client.post("/play/", {"variant": variant}, HTTP_HOST="localhost")
    return loading.load(answer["Location"].split("/")[-2])


def dealt_again(table: Snapshot, random: Random) -> Snapshot:
    deal = engine.shuffled_deal(table.rules, random, random.randrange(table.rules.seats))
    state, events = engine.start(table.rules, deal)
    return replace(table, state=state, events=events)


def choose(table: Snapshot, seat: int, level: str, random: Random) -> engine.Action | None:
    assert table.state is not None
    view, seen = engine.view_of(table.state, seat), engine.visible_events(table.events, seat)
    return bots.choose_action(level, view, seen, random)


def game(table: Snapshot, script: str, thinking: float, random: Random) -> Iterator[Move]:
    """The player chooses as the bot `script` would, and moves only on their turn."""
    while table.on_turn:
        seats = [(bot.number, bot.level or "") for bot in clocks.bots_to_consult(table)]
        seats += [(table.awaited.number, script)] if table.awaited else []
        action = next(filter(None, (choose(table, *seat, random) for seat in seats)))
        move, table = _timed(table, action, thinking)
        yield move


def replayed(table: Snapshot, actions: Iterable[engine.Action], thinking: float) -> Iterator[Move]:
    for action in actions:
        move, table = _timed(table, action, thinking)
        yield move


def _timed(table: Snapshot, action: engine.Action, thinking: float) -> tuple[Move, Snapshot]:
    assert table.state is not None
    move = Move(table, action, thinking)
    if not move.is_players and (due := clocks.due_at(table)):
        # The runner's polls fall anywhere, and so on average half an interval late.
        late = POLL_SECONDS / 2 if due > table.moved_at else 0
        move = move._replace(
            seconds=(due - table.moved_at).total_seconds() + late + SECONDS_OF_WORK
        )
    state, events = engine.apply(table.state, action)
    at = table.moved_at + timedelta(seconds=move.seconds)
    after = replace(table, state=state, events=table.events + events, moved_at=at)
    return move, replace(after, moves=table.moves + 1)
