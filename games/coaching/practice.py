"""Playing on from a position of a replay, in an unrated game against bots."""

from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.coaching.knowledge import check_move, check_seat
from games.common.refusals import Refusal
from games.engine import Replay
from games.engine.messages import gettext as _
from games.models import Pace
from games.replays.replays import StoredGame
from games.tables import inputs
from games.tables.setup import opening, seating, starting
from games.tables.setup.table_settings import TableSettings
from games.tables.state.snapshots import Snapshot


def check_start(record: StoredGame, move: int, seat: int, level: str) -> Replay:
    """The game up to this move, if it can be played on from there."""
    check_move(record, move)
    check_seat(record.replay.rules, seat)
    inputs.bot_level(level)
    start = replace(record.replay, actions=record.replay.actions[:move])
    if move == len(record.log) and start.final_state().finished:
        raise Refusal("game_over", _("The game is over by then. Go back a move or more."), 409)
    return start


def play_from(
    user: User, record: StoredGame, move: int, seat: int, level: str, pace: str = Pace.NORMAL
) -> Snapshot:
    start = check_start(record, move, seat, level)
    rules = start.rules
    settings = TableSettings(
        rules.variant.name, rules.seats, rules.options, private=record.game.private
    ).changed(pace=pace)
    steps = list(start.steps())  # Before the transaction, which holds up every move on SQLite.
    with transaction.atomic():
        table = opening.create(user, settings, [level] * (rules.seats - 1), practice=True)
        if seat:
            table = seating.swap(table, 0, seat)
        return starting.begin_as_copy(table, record.game.pk, start.deal, steps)
