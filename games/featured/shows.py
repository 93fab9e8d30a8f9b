"""The three kinds of featured game. Each gives its moves as frames, which hold no hidden card."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple

from django.utils import timezone

from games import bots, engine
from games.common.identities import identity
from games.engine import Event, Rules, State, Step
from games.models import Action, Ending, Game, Outcome, Result
from games.replays import replays
from games.tables.outcome import results
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot
from games.tables.wire import presenting

#: The board takes about this long to act each kind of event out.
SECONDS = {engine.Dealt: 2.0, engine.Asked: 2.4, engine.Claimed: 4.5}
OTHER_SECONDS = 1.0
MOST_MOVES_BEHIND = 4  # Further behind a table than this, it skips to the last move.
JUST_NOW = timedelta(seconds=10)
BOT_LEVEL = "medium"
BOT_GAMES = (("go-fish", 4), ("russian-fish", 6))

_MOVES = (engine.Asked, engine.Claimed, engine.Passed)
_POSITION = ("turn", "counts", "pond", "books", "scores", "winners")
_PLAYER = ("name", "kind", "level", "face", "stand_in", "resigned")


class Frame(NamedTuple):
    """One move, as a spectator sees it."""

    moves: int
    events: list[dict[str, Any]]
    position: dict[str, Any]


class Show:
    kind = ""
    table_id = ""
    #: As `results.stored` gives it, once the last frame has been given.
    result: Mapping[str, Any] | None = None

    def __init__(self, rules: Rules, players: Sequence[Mapping[str, Any] | None]) -> None:
        self.id = secrets.token_hex(4)
        self.rules = rules
        self._seat(players)

    def frames(self, now: float) -> list[Frame]:
        """Those that have become due. The first call gives one."""
        raise NotImplementedError

    def _seat(self, players: Sequence[Mapping[str, Any] | None]) -> None:
        self.players = [{key: each.get(key) for key in _PLAYER} for each in players if each]

    def _frame(self, moves: int, state: State, events: Sequence[Event]) -> Frame:
        view = engine.view_to_json(engine.view_of(state, None))
        position = {field: view[field] for field in _POSITION}
        if self.result:  # The crown goes to whoever won, which is not always whom the cards favour.
            position |= {"turn": None, "winners": results.winners(self.result)}
        seen = engine.visible_events(events, None)
        return Frame(moves, list(map(engine.event_to_json, seen)), position)


class LiveGame(Show):
    """It only reads the table, so it neither counts as being there nor wakes it."""

    kind = "live"

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self._shown: Snapshot | None = None
        super().__init__(loading.load(table_id).rules, ())

    def frames(self, now: float) -> list[Frame]:
        if self.result:
            return []
        shown, table = self._shown, loading.load(self.table_id)
        if shown and shown.seq == table.seq:
            return []
        assert table.state
        frames = list(self._skipped(shown, table)) if shown else []
        self._shown, self.result = table, table.result
        self._seat(presenting.table_fields(table, None)["players"])
        if shown is None or shown.moves != table.moves or table.result:
            frames.append(self._frame(table.moves, table.state, _last_move(table.events)))
        return frames

    def has_just_ended(self) -> bool:
        lately = timezone.now() - JUST_NOW
        return Game.objects.filter(pk=self.table_id, finished_at__gt=lately).exists()

    def _skipped(self, shown: Snapshot, table: Snapshot) -> Iterator[Frame]:
        """The moves between two looks at the table, but for the last."""
        if (state := shown.state) and 1 < table.moves - shown.moves <= MOST_MOVES_BEHIND:
            log = Action.objects.filter(table=table.id).order_by("seq")
            skipped = log.values_list("data", flat=True)[shown.moves : table.moves - 1]
            for moves, data in enumerate(skipped, shown.moves + 1):
                state, events = engine.apply(state, engine.action_from_json(data))
                yield self._frame(moves, state, events)


class _Paced(Show):
    """It takes one step at a time, and so stands still while nobody is watching."""

    def __init__(
        self, rules: Rules, players: Sequence[Mapping[str, Any]], steps: Iterator[Step]
    ) -> None:
        super().__init__(rules, players)
        self._steps = enumerate(steps)
        self._due_at = 0.0

    def frames(self, now: float) -> list[Frame]:
        if self.result or now < self._due_at:
            return []
        moves, (state, events) = next(self._steps)
        self._due_at = now + sum(SECONDS.get(type(event), OTHER_SECONDS) for event in events)
        if state.turn is None:
            self.result = self._result(state)
        return [self._frame(moves, state, events)]

    def _result(self, end: State) -> Mapping[str, Any]:
        raise NotImplementedError


class ReplayedGame(_Paced):
    """Of a game that was played out."""

    kind = "replay"

    def __init__(self, game_id: str) -> None:
        record = replays.record_of(game_id)
        self.table_id, self._game = game_id, record.game
        super().__init__(
            record.replay.rules, replays.players_of(record.game), record.replay.steps()
        )

    def _result(self, end: State) -> Mapping[str, Any]:
        return results.stored(self._game, self._game.results.all())


class BotGame(_Paced):
    """It is played in memory and never stored, so no count, rating or list can take it in."""

    kind = "bots"

    def __init__(self, variant: str, seats: int, random: Random) -> None:
        rules = engine.rules_for(variant, seats, {})
        players = [identity(None, BOT_LEVEL, seat) for seat in range(seats)]
        super().__init__(rules, players, _played_by_bots(rules, random))

    def _result(self, end: State) -> Mapping[str, Any]:
        best = Outcome.TIE if len(set(map(self.rules.side, end.winners))) > 1 else Outcome.WIN
        seats = [
            Result(score=score, outcome=best if seat in end.winners else Outcome.LOSS)
            for seat, score in enumerate(end.scores)
        ]
        return results.stored(Game(ending=Ending.COMPLETE), seats)


def _played_by_bots(rules: Rules, random: Random) -> Iterator[Step]:
    step = engine.start(rules, engine.shuffled_deal(rules, random))
    log = step.events
    yield step
    while (seat := step.state.turn) is not None:
        view, seen = engine.view_of(step.state, seat), engine.visible_events(log, seat)
        action = bots.choose_action(BOT_LEVEL, view, seen, random)
        step = engine.apply(step.state, action or bots.fallback_action(view, random))
        log += step.events
        yield step


def _last_move(events: Sequence[Event]) -> Sequence[Event]:
    start = max((at for at, event in enumerate(events) if isinstance(event, _MOVES)), default=0)
    return events[start:]
