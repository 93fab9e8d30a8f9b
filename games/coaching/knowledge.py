"""The grid of what could be known: for anyone in a replay, and for a coached player in a game."""

from collections.abc import Callable
from typing import Any, TypeVar

from games import review
from games.coaching import forgetting
from games.common import analysis
from games.common.refusals import GAME_OVER, NOT_SEATED, Reason, Refusal
from games.engine import Asked, Claimed, Passed, Rules, view_of, visible_events
from games.engine.messages import gettext as _
from games.models import Status, Table
from games.replays.replays import StoredGame
from games.review import Cell
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot
from games.tables.wire import presenting

T = TypeVar("T")

WAIT_SECONDS = 20
NO_COACH = Reason("no_coach", _("The coach only helps in unrated games alone with bots."), 403)

# Apart, so that a crowd at the replays leaves room for people who are playing.
_replay_visitors = analysis.Semaphore(16)
_coached_players = analysis.Semaphore(16)


def look_back(record: StoredGame, move: int, seat: int | None, cell: Cell | None) -> dict[str, Any]:
    """The grid of a seat or spectator after a move, or the reasons for one of its squares."""
    rules = record.game.table.rules
    check_move(record, move)
    if seat is not None:
        check_seat(rules, seat)
    _check_cell(rules, cell)
    return _ask(_replay_visitors, review.look_back, record.replay, move, seat, cell)


def coach_grid(table_id: str, user_id: int | None, cell: Cell | None) -> dict[str, Any]:
    table, sight = _coached(table_id, user_id)
    _check_cell(table.rules, cell)
    if cell:
        reasons = _ask(_coached_players, review.reasons, sight, cell)
        return forgetting.reasons_within(reasons, _last_hidden(table, user_id))
    return _ask(_coached_players, review.grid, sight)


def coach_hint(table_id: str, user_id: int | None) -> dict[str, Any]:
    table, sight = _coached(table_id, user_id)
    hint = _ask(_coached_players, review.hint, sight)
    if hint:
        hint = forgetting.hint_within(hint, _last_hidden(table, user_id))
        names = [seat.name for seat in table.occupants]
        hint |= {part: review.with_names(hint[part], names) for part in ("advice", "reason")}
    return {"hint": hint}


def check_move(record: StoredGame, move: int) -> None:
    if not 0 <= move <= len(record.log):
        raise Refusal("no_such_move", _("Choose a move from 0 to %(last)s.", last=len(record.log)))


def check_seat(rules: Rules, seat: int) -> None:
    if not 0 <= seat < rules.seats:
        raise Refusal("no_such_seat", _("Choose a seat from 0 to %(last)s.", last=rules.seats - 1))


def _check_cell(rules: Rules, cell: Cell | None) -> None:
    if cell:
        check_seat(rules, cell.seat)
        if cell.subject not in (rules.deck.groups if rules.ask == "rank" else rules.deck.cards):
            if rules.ask == "rank":
                raise Refusal("not_in_deck", _("That rank is not in this game."))
            raise Refusal("not_in_deck", _("That card is not in this game."))


def _coached(table_id: str, user_id: int | None) -> tuple[Snapshot, review.Sight]:
    """The caller's own sight, once it is stored that this game had help."""
    table = loading.load(table_id)
    me = table.seat_of(user_id)
    if me is None:
        raise Refusal(*NOT_SEATED)
    if not table.coach_allowed or table.state is None:
        raise Refusal(*NO_COACH)
    row = Table.objects.filter(pk=table.id, status=Status.PLAYING)
    if not row.filter(coached=True).exists() and not row.update(coached=True):
        raise Refusal(*GAME_OVER)
    seen = visible_events(table.events, me.number)
    return table, review.Sight(view_of(table.state, me.number), seen)


def _last_hidden(table: Snapshot, user_id: int | None) -> int:
    """The last move that `history` has taken out of the log: 0 is the deal, and -1 is none."""
    log = presenting.table_view(table, user_id)["log"]
    hidden = table.events[: len(table.events) - len(log)]
    return sum(isinstance(event, Asked | Claimed | Passed) for event in hidden) if hidden else -1


def _ask(semaphore: analysis.Semaphore, function: Callable[..., T], *args: object) -> T:
    with semaphore.take():
        try:
            return analysis.compute(WAIT_SECONDS, function, *args)
        except analysis.CUT_SHORT:
            raise Refusal(*analysis.BUSY) from None
