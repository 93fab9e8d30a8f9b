"""Pausing a game and resuming it. Each function that changes a table takes it locked.

A pause is stored, and lasts until a player ends it. That is all that sets it apart from the rest
that a table takes while nobody is there: both give a turn back what `clocks.time_left` says.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import RateLimit
from games.common.refusals import Refusal
from games.models import Ending, Seat
from games.tables import clocks, hooks
from games.tables.outcome import ending, judging
from games.tables.presence.attendance import present_seats
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Occupant, Pause, Snapshot

#: By one player between two moves, so that nobody can keep the others from playing on.
PAUSES = RateLimit("pause", uses=5, seconds=600)


def columns(pause: Pause | None) -> dict[str, object]:
    if pause is None:
        return {"paused_at": None, "pause": None}
    about = {"by": pause.by, "awaited": pause.awaited, "seconds_left": pause.seconds_left}
    return {"paused_at": pause.since, "pause": about}


def ask(table: Snapshot, me: Occupant) -> Snapshot:
    """Pause, or where that takes everyone, ask for a pause or agree to one."""
    if table.paused:
        return table
    others = any(p.user_id != me.user_id and not p.resigned for p in table.people)
    key = f"{table.id}:{me.user_id}:{table.moves}"
    if others and table.pause is None and (wait := PAUSES.spend(key)):
        detail = _("That is a lot of pauses for one turn. Let the game go on.")
        raise Refusal("too_many_pauses", detail, 429, retry_after=wait)
    return _store(table, _agreed_by(table, [*(table.pause.by if table.pause else ()), me.number]))


def resume(table: Snapshot, me: Occupant) -> Snapshot:
    """End a pause, or turn down a request for one."""
    if not (table.paused and table.pause):
        return _store(table, None)
    # Whoever resumes is here, so the game never goes on with only bots.
    mine = Seat.objects.filter(table=table.id, user=me.user_id, device=me.device, resigned=False)
    mine.update(stand_in=False, timeouts=0)
    left = table.pause.seconds_left
    deadline = None if left is None else timezone.now() + timedelta(seconds=left)
    resumed = record_change(table, (), deadline=deadline, **columns(None))
    for handler in hooks.when_a_pause_ends:
        handler(resumed, table.pause, me)
    return resumed


def request_is_outdated(table: Snapshot) -> bool:
    """Whether people have come or gone since a pause was asked for. It needs no lock."""
    return bool(table.pause and not table.paused) and _request(table) != table.pause


def update_request(table: Snapshot) -> Snapshot:
    return _store(table, _request(table)) if request_is_outdated(table) else table


def is_last_to_play(table: Snapshot, seat: Occupant) -> bool:
    """Whether the game would play itself, if a stand-in took this seat."""
    return all(person.stand_in for person in table.people if person.number != seat.number)


def waiting_for(seats: Iterable[Occupant]) -> Pause:
    """The pause that a table makes by itself. The turn starts afresh after it."""
    return Pause(by=(), awaited=tuple(seat.number for seat in seats), since=timezone.now())


def wait_for(table: Snapshot, seats: Iterable[Occupant]) -> Snapshot:
    if not table.paused:
        table = _store(table, waiting_for(seats))
    return end_if_won(table)


def wait_if_only_bots_play(table: Snapshot) -> Snapshot:
    """For after a change that may have left a stand-in in every person's seat."""
    if table.playing and all(person.stand_in for person in table.people):
        return wait_for(table, (person for person in table.people if not person.resigned))
    return table


def end_if_won(table: Snapshot) -> Snapshot:
    """Where others wait for the result, a table does not wait for players who have already won."""
    left = {person.number for person in table.people if not person.resigned}
    if not table.clocks_rest and left <= judging.won_by_resignation(table):
        return ending.end_early(table, Ending.RESIGNATION)
    return table


def _request(table: Snapshot) -> Pause | None:
    return _agreed_by(table, table.pause.by if table.pause else ())


def _agreed_by(table: Snapshot, numbers: Iterable[int]) -> Pause | None:
    """The pause that these seats make, or the request, if others have yet to agree."""
    players = {person.number: person for person in table.people if not person.resigned}
    if not (by := tuple(number for number in dict.fromkeys(numbers) if number in players)):
        return None
    agreed = {players[number].user_id for number in by}
    if awaited := tuple(s.number for s in _must_agree(table) if s.user_id not in agreed):
        return Pause(by, awaited)
    now = timezone.now()
    left = clocks.time_left(table, since=now)
    return Pause(by, (), since=now, seconds_left=left.total_seconds() if left else None)


def _must_agree(table: Snapshot) -> list[Occupant]:
    """Programs always must. One may never resume, and a game lost to it would then expire."""
    if table.origin.has_host and not table.rated:
        return []
    playing = [person for person in table.people if not person.stand_in]
    if table.by_days:  # Being offline is not being away.
        return playing
    present = present_seats(table)
    return [each for each in playing if each.number in present or each.kind == "program"]


def _store(table: Snapshot, pause: Pause | None) -> Snapshot:
    if pause == table.pause:
        return table
    return record_change(table, (), skipped_from=None, **columns(pause))


def with_a_whole_turn(table: Snapshot) -> dict[str, object]:
    """The columns that start the turn's clock afresh, now or once the game is resumed."""
    pause = table.pause and replace(table.pause, seconds_left=None)
    return {"deadline": None, "extended": False, **columns(pause)}
