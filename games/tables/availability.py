"""Is this person free? Whatever seats people asks here, and every deal asks again.

A table by days keeps nobody busy, and nobody is too busy for one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.utils import timezone

from games.models import OPEN_STATUSES, CheckIn, Origin, Presence, Seat, Status
from games.tables.state.snapshots import Snapshot

BETWEEN_PAGES = timedelta(seconds=10)  # A reload is not leaving.
STEPPED_OUT = timedelta(minutes=3)  # Nor is writing a report, or a phone in a pocket.
STALLED = timedelta(minutes=10)  # Longer than any turn. A page left open holds nobody after this.


class Doing(Enum):
    """The most binding first."""

    PLAYING = auto()  # a live game with other people, or a club night's
    CALLED = auto()  # to a table of the queue's or a challenge's, which has yet to deal
    AT_A_CLUB_NIGHT = auto()
    GATHERING = auto()  # in a waiting room with other people
    PLAYING_ALONE = auto()  # a rated game with bots, one that the others left, or the children's


class Engagement(NamedTuple):
    user_id: int
    doing: Doing
    place: str  # the id of the table, or of the night
    chosen: bool = False  # They picked this table, and the site did not.


def engagements(user_ids: Collection[int]) -> dict[int, list[Engagement]]:
    """What each of them is in the middle of, if anything."""
    if not user_ids:
        return {}
    return _by_user([*_at_tables(user_ids), *_at_nights(user_ids), *_with_children(user_ids)])


def playing(user_ids: Collection[int]) -> set[int]:
    """Those who are in a live game with people."""
    return {each.user_id for each in _at_tables(user_ids) if each.doing == Doing.PLAYING}


def spoken_for(user_ids: Collection[int]) -> set[int]:
    """Those who are in a live game with people, or called to one."""
    return set(_games(user_ids))


def busy_at(table: Snapshot, here: int | None = None) -> set[int]:
    """Those seated at a waiting table for whom its deal would be a second game, unasked.

    `here` is a user who is known to be present.
    """
    people = {person.user_id for person in table.people if person.user_id}
    if len(people) < 2 or table.by_days:
        return set()
    if not table.starts_itself:
        people -= {table.host_id}  # Starting it is asking for it.
    games = _games(people, besides=table.id)
    if not table.origin.has_host:  # Of two tables that call one person, the first to fill deals.
        return {pk for pk, theirs in games.items() if theirs[0].doing == Doing.PLAYING}
    # Staying at this table, while playing at others of one's own choosing, is asking too.
    by_choice = {pk for pk, theirs in games.items() if all(each.chosen for each in theirs)}
    staying = {pk for pk in by_choice if pk == here or _is_at(table, pk)}
    return games.keys() - staying


def _games(user_ids: Collection[int], besides: str = "") -> dict[int, list[Engagement]]:
    found = _at_tables(user_ids, besides)
    return _by_user(each for each in found if each.doing in (Doing.PLAYING, Doing.CALLED))


def _by_user(found: Iterable[Engagement]) -> dict[int, list[Engagement]]:
    theirs = defaultdict(list)
    for each in sorted(found, key=lambda each: each.doing.value):
        theirs[each.user_id].append(each)
    return dict(theirs)


def _is_at(table: Snapshot, user_id: int) -> bool:
    tables = table.id, table.rematch_of_id or table.id
    visits = Presence.objects.filter(table__in=tables, user=user_id)
    return visits.filter(until__gt=timezone.now() - BETWEEN_PAGES).exists()


@dataclass
class _Table:
    id: str
    origin: Origin
    status: str
    rated: bool
    active_at: datetime
    rematch_of: str | None
    paused_at: datetime | None
    players: set[int] = field(default_factory=set)
    people: int = 0  # who still play. One account can have several.
    gone: set[int] = field(default_factory=set)
    programs: set[int] = field(default_factory=set)  # They play many games at once.

    @property
    def pages(self) -> list[str]:
        """The old table's page counts as being at its rematch, until the deal."""
        waiting = self.status == Status.WAITING
        return [self.id, self.rematch_of] if waiting and self.rematch_of else [self.id]


def _at_tables(user_ids: Collection[int], besides: str = "") -> Iterator[Engagement]:
    if not (tables := _open_tables(user_ids, besides)):
        return
    now, pages = timezone.now(), {page for table in tables for page in table.pages}
    visits = Presence.objects.filter(table__in=pages, until__gt=now - STEPPED_OUT)
    rows = list(visits.values_list("table", "user", "until"))
    lately = {(page, user_id) for page, user_id, _until in rows}
    present = {(page, user_id) for page, user_id, until in rows if until > now - BETWEEN_PAGES}
    checked_out = _checked_out([table.id for table in tables if table.origin == Origin.EVENT])
    for table in tables:
        attended = any((table.id, player) in lately for player in table.players)
        for user_id in (table.players - table.programs).intersection(user_ids):
            there = any((page, user_id) in present for page in table.pages)
            gone_home = (table.id, user_id) in checked_out and not there
            if not gone_home and (doing := _doing(table, there, attended)):
                yield Engagement(user_id, doing, table.id, table.origin.has_host)


def _open_tables(user_ids: Collection[int], besides: str) -> list[_Table]:
    """Each with all who still play there."""
    theirs = Seat.objects.filter(user__in=user_ids, over=False, resigned=False)
    theirs = theirs.filter(table__by_days=False)
    if not (user_ids and (ids := set(theirs.values_list("table", flat=True)) - {besides})):
        return []
    seats = Seat.objects.filter(table__in=ids, table__status__in=OPEN_STATUSES).exclude(user=None)
    about = "id", "origin", "status", "unrated_reason", "active_at", "rematch_of", "paused_at"
    rows = seats.values_list(
        "user", "user__is_bot", "user__is_active", "resigned", *(f"table__{c}" for c in about)
    )
    tables: dict[str, _Table] = {}
    for user_id, is_bot, is_active, resigned, pk, origin, status, unrated, *rest in rows:
        table = tables.setdefault(pk, _Table(pk, Origin(origin), status, not unrated, *rest))
        (table.players if is_active and not resigned else table.gone).add(user_id)
        table.people += is_active and not resigned
        if is_bot:
            table.programs.add(user_id)
    return list(tables.values())


def _checked_out(table_ids: list[str]) -> set[tuple[str, int]]:
    """Those who have left these tables' club nights, and their hands to bots."""
    if not table_ids:
        return set()
    gone = CheckIn.objects.filter(left=True, night__rounds__tables__in=table_ids)
    return set(gone.values_list("night__rounds__tables", "member__user"))


def _doing(table: _Table, there: bool, attended: bool) -> Doing | None:
    company, fresh = table.people > 1, table.active_at > timezone.now() - STALLED
    if table.status == Status.WAITING:
        if not table.origin.has_host:
            return Doing.CALLED
        return Doing.GATHERING if company and there and fresh else None
    if table.paused_at and not (attended and fresh):  # It may stay so for a week.
        return None
    if table.origin == Origin.EVENT:
        return Doing.PLAYING
    if company and (not table.origin.clocks_rest or (attended and fresh)):
        return Doing.PLAYING
    return Doing.PLAYING_ALONE if (table.rated or table.gone) and there and fresh else None


def _at_nights(user_ids: Collection[int]) -> Iterator[Engagement]:
    now = timezone.now()
    check_ins = CheckIn.objects.filter(
        member__user__in=user_ids,
        left=False,
        night__ended_at=None,
        present_until__gt=now,
        seen_at__gt=now - STALLED,
    )
    for user_id, night_id in check_ins.values_list("member__user", "night"):
        yield Engagement(user_id, Doing.AT_A_CLUB_NIGHT, night_id)


def _with_children(user_ids: Collection[int]) -> Iterator[Engagement]:
    """From picking a face to looking at the crown."""
    now = timezone.now()
    visits = Presence.objects.filter(
        user__in=user_ids,
        until__gt=now - BETWEEN_PAGES,
        table__little_ones=True,
        table__active_at__gt=now - STALLED,
    )
    for user_id, table_id in visits.values_list("user", "table"):
        yield Engagement(user_id, Doing.PLAYING_ALONE, table_id, chosen=True)
