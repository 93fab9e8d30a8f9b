"""Everything that a user can do at a table other than move, for sockets, API and pages alike."""

from collections.abc import Mapping

from django.db import transaction

from accounts.limits import RateLimit
from games.models import Pace
from games.services import (
    absence,
    announcing,
    inputs,
    loading,
    permissions,
    rematches,
    schedule,
    seating,
    starting,
)
from games.services.changes import record_change
from games.services.errors import Refusal
from games.services.presenting import PHRASES
from games.services.snapshots import Occupant, Snapshot

COMMANDS = tuple(permissions.GATES)
TALK = RateLimit("talk", uses=6, seconds=20)


def perform(
    table_id: str, user_id: int | None, command: str, fields: Mapping[str, object] | None = None
) -> Snapshot:
    """Carry out a command of docs/socket.md, or raise `Refusal`. `fields` is unchecked JSON."""
    if user_id is None:
        loading.load(table_id)  # For its 404. A visitor never takes the write lock.
        raise Refusal("not_signed_in", "Log in, or give a name, to play at this table.", 403)
    with transaction.atomic():
        table = loading.lock(table_id)
        me = table.seat_of(user_id)
        if reason := permissions.GATES[command](table, me):
            raise Refusal(*reason)
        if command == "join" or me is None:
            return seating.join(table, user_id, _optional_seat(table, fields or {}))
        if command == "rematch":
            return rematches.accept(table, me, user_id)
        return _perform_seated(table, me, command, fields or {})


def _perform_seated(
    table: Snapshot, me: Occupant, command: str, fields: Mapping[str, object]
) -> Snapshot:
    def seat(field: str = "seat") -> int:
        return inputs.seat_number(table, fields.get(field))

    def level() -> str:
        return inputs.bot_level(fields.get("level"))

    match command:
        case "leave":
            return absence.leave(table, me)
        case "add-bot":
            return seating.add_bot(table, level(), _optional_seat(table, fields))
        case "fill":
            return seating.fill(table, level())
        case "remove":
            return seating.remove(table, seat())
        case "swap":
            return seating.swap(table, seat(), seat("other"))
        case "start":
            return starting.begin_locked(table)
        case "pace":
            return _set_pace(table, inputs.one_of(fields.get("pace"), Pace.values, "pace"))
        case "extend" if table.deadline:
            deadline = table.deadline + schedule.CLAIM_EXTENSION
            return record_change(table, deadline=deadline, extended=True)
        case "hand-over":
            return absence.hand_over(table, me, seat())
        case "return":
            return absence.take_back(table, me)
        case "take-win":
            return absence.take_win(table, me)
        case "say":
            return _say(table, me, inputs.one_of(fields.get("phrase"), PHRASES, "phrase"))
    raise NotImplementedError(command)


def _optional_seat(table: Snapshot, fields: Mapping[str, object]) -> int | None:
    return None if fields.get("seat") is None else inputs.seat_number(table, fields["seat"])


def _set_pace(table: Snapshot, pace: str) -> Snapshot:
    if pace == table.pace:
        return table
    if pace == Pace.INSTANT and table.playing and len(table.people) > 1:
        detail = "The others could not follow bots that fast. Choose another pace."
        raise Refusal("too_quick", detail, 409)
    return record_change(table, pace=pace)


def _say(table: Snapshot, me: Occupant, phrase: str) -> Snapshot:
    if wait := TALK.spend(f"{table.id}:{me.user_id}"):
        detail = "That is a lot of talk. Wait a few seconds."
        raise Refusal("too_chatty", detail, 429, retry_after=wait)
    message = {"type": "said", "seat": me.number, "phrase": phrase, "text": PHRASES[phrase]}
    announcing.announce_to_table(table, message)
    return table
