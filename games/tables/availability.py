"""Is this person free? Whatever seats people asks here, and every deal asks again."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db.models import Q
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
    PLAYING_ALONE = auto()  # a rated game with bots, or the children's, which shows no call


class Engagement(NamedTuple):
    doing: Doing
    place: str  # the id of the table, or of the night
    there: bool  # They have its page open.
    chosen: bool = False  # They picked this table, and the site did not.

    @property
    def bars_a_deal(self) -> bool:
        return self.doing in (Doing.PLAYING, Doing.CALLED)


def engagements(user_ids: Collection[int]) -> dict[int, list[Engagement]]:
    """What each of them is in the middle of, if anything. A program plays many games at once."""
    found = defaultdict(list)
    if user_ids:
        now = timezone.now()
        for user_id, engagement in (*_at_tables(user_ids, now), *_at_nights(user_ids, now)):
            found[user_id].append(engagement)
    return {pk: sorted(theirs, key=lambda each: each.doing.value) for pk, theirs in found.items()}


def playing(user_ids: Collection[int]) -> set[int]:
    """Those who are in a live game with people."""
    found = engagements(user_ids)
    return {pk for pk, theirs in found.items() if theirs[0].doing == Doing.PLAYING}


def spoken_for(user_ids: Collection[int], besides: str = "") -> set[int]:
    """Those who are in a live game with people, or called to one, other than at this table."""
    found = engagements(user_ids).items()
    return {pk for pk, theirs in found if any(e.bars_a_deal and e.place != besides for e in theirs)}


def busy_at(table: Snapshot, here: int | None = None) -> set[int]:
    """Those seated at a waiting table for whom its deal would be a second game, unasked.

    `here` is a user who is known to be present.
    """
    people = {person.user_id for person in table.people if person.user_id}
    if len(people) < 2:
        return set()
    if not table.origin.has_host:  # Of two tables that call one person, the first to fill deals.
        return playing(people)
    if not table.starts_itself:
        people -= {table.host_id}  # Starting it is asking for it.
    busy = set()
    for user_id, theirs in engagements(people).items():
        others = [each for each in theirs if each.bars_a_deal]
        # So is staying at this table while playing at others of one's own choosing.
        chosen = all(each.chosen for each in others)
        if others and not (chosen and (user_id == here or _is_at(table, user_id))):
            busy.add(user_id)
    return busy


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
    players: set[int] = field(default_factory=set)
    programs: set[int] = field(default_factory=set)


def _at_tables(user_ids: Collection[int], now: datetime) -> Iterator[tuple[int, Engagement]]:
    tables = _open_tables(user_ids)
    ids = {pk for table in tables for pk in (table.id, table.rematch_of) if pk}
    among_children = Q(user__in=user_ids, user__is_bot=False, table__little_ones=True)
    visits = Presence.objects.filter(Q(table__in=ids) | among_children, until__gt=now - STEPPED_OUT)
    last_seen: dict[tuple[str, int], datetime] = {}
    columns = "table", "user", "until", "table__little_ones"
    for table_id, user_id, until, little in visits.order_by("until").values_list(*columns):
        last_seen[table_id, user_id] = until
        if little and user_id in user_ids and until > now - BETWEEN_PAGES:
            yield user_id, Engagement(Doing.PLAYING_ALONE, table_id, there=True, chosen=True)
    checked_out = _checked_out([table.id for table in tables if table.origin == Origin.EVENT])
    for table in tables:
        attended = any((table.id, player) in last_seen for player in table.players)
        # The old table's page counts as being at its rematch, until the deal.
        pages = table.id, table.rematch_of if table.status == Status.WAITING else None
        for user_id in (table.players - table.programs).intersection(user_ids):
            seen = (last_seen.get((page or "", user_id)) for page in pages)
            there = any(until and until > now - BETWEEN_PAGES for until in seen)
            excused = (table.id, user_id) in checked_out and not there
            if not excused and (doing := _doing(table, there, attended, now)):
                yield user_id, Engagement(doing, table.id, there, table.origin.has_host)


def _open_tables(user_ids: Collection[int]) -> list[_Table]:
    """Each with all who still play there."""
    theirs = Seat.objects.filter(user__in=user_ids, over=False, resigned=False).values("table")
    seats = Seat.objects.filter(table__in=theirs, table__status__in=OPEN_STATUSES, resigned=False)
    about = "id", "origin", "status", "unrated_reason", "active_at", "rematch_of"
    rows = seats.exclude(user=None).values_list(
        "user", "user__is_bot", *(f"table__{column}" for column in about)
    )
    tables: dict[str, _Table] = {}
    for user_id, is_bot, pk, origin, status, unrated, *rest in rows:
        table = tables.setdefault(pk, _Table(pk, Origin(origin), status, not unrated, *rest))
        table.players.add(user_id)
        if is_bot:
            table.programs.add(user_id)
    return list(tables.values())


def _checked_out(table_ids: list[str]) -> set[tuple[str, int]]:
    """Those who have gone home from these tables' club nights, and left their hands to bots."""
    gone = CheckIn.objects.filter(left=True, night__rounds__tables__in=table_ids)
    return set(gone.values_list("night__rounds__tables", "member__user")) if table_ids else set()


def _doing(table: _Table, there: bool, attended: bool, now: datetime) -> Doing | None:
    company, fresh = len(table.players) > 1, table.active_at > now - STALLED
    if table.status == Status.WAITING:
        if not table.origin.has_host:
            return Doing.CALLED
        return Doing.GATHERING if company and there and fresh else None
    if table.origin == Origin.EVENT:
        return Doing.PLAYING
    if company and (not table.origin.clocks_rest or (attended and fresh)):
        return Doing.PLAYING
    return Doing.PLAYING_ALONE if table.rated and there and fresh else None


def _at_nights(user_ids: Collection[int], now: datetime) -> Iterator[tuple[int, Engagement]]:
    check_ins = CheckIn.objects.filter(
        member__user__in=user_ids,
        left=False,
        night__ended_at=None,
        present_until__gt=now,
        seen_at__gt=now - STALLED,
    )
    for user_id, night_id in check_ins.values_list("member__user", "night"):
        yield user_id, Engagement(Doing.AT_A_CLUB_NIGHT, night_id, there=False)
