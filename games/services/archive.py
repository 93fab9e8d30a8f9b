"""Finding finished games. A `Game` row exists only once its cards are no longer secret."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from games.models import Ending, Game, Outcome, Result
from games.models.tables import ID_LENGTH
from games.services.errors import Reason, Refusal

PAGE_SIZE = 25
MAX_PAGE_SIZE = 100
RESULTS = (*Outcome.values, Ending.ABANDONED.value)

NO_SUCH_GAME = Reason("not_found", "There is no replay here. A game gets one when it ends.", 404)
BAD_CURSOR = Reason("bad_cursor", "That is not a page of this list. Start from the first page.")
LOSS_NEEDS_PLAYER = Reason("invalid", "To list lost games, say which player lost them.")

_ID = f"[a-z0-9]{{{ID_LENGTH}}}"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


@dataclass(frozen=True)
class Filters:
    """`result` is one of `RESULTS`: the player's, or with no player, how the game came out.

    Dates are in UTC, and both ends are included.
    """

    player: User | None = None
    variant: str = ""
    result: str = ""
    rated: bool | None = None
    since: date | None = None
    until: date | None = None


class Page(NamedTuple):
    games: list[Game]  # with `table`, `results` in seat order, and their users
    next_cursor: str | None


class _Key(NamedTuple):
    finished_at: datetime
    id: str


def find_games(
    filters: Filters, viewer: User | None = None, cursor: str = "", size: int = PAGE_SIZE
) -> Page:
    """A page of games, newest first, in three queries. Private ones show to their players only."""
    size = min(max(size, 1), MAX_PAGE_SIZE)
    keys = _keys(filters, viewer, _read_cursor(cursor) if cursor else None, size + 1)
    found = _with_players().in_bulk([key.id for key in keys[:size]])
    next_cursor = _write_cursor(keys[size - 1]) if len(keys) > size else None
    return Page([found[key.id] for key in keys[:size]], next_cursor)


def every_page(filters: Filters, viewer: User | None = None) -> Iterator[Sequence[Game]]:
    """All the games, a page at a time, holding neither a cursor nor a transaction open."""
    cursor: str | None = ""
    while cursor is not None:
        games, cursor = find_games(filters, viewer, cursor)
        yield games


def finished_game(game_id: str) -> Game:
    """The one gate to a game's hidden cards. Knowing a private game's id is enough to open it."""
    game = _with_players().filter(pk=game_id).first() if re.fullmatch(_ID, game_id) else None
    if game is None:
        raise Refusal(*NO_SUCH_GAME)
    return game


def _with_players() -> QuerySet[Game]:
    results = Result.objects.select_related("user").order_by("seat")
    return Game.objects.select_related("table").prefetch_related(Prefetch("results", results))


def _keys(filters: Filters, viewer: User | None, after: _Key | None, limit: int) -> list[_Key]:
    """Walk an index that is in date order: the player's own if there is a player."""
    rows: QuerySet[Game] | QuerySet[Result]
    if filters.player is None:
        rows, id_field, prefix = Game.objects.all(), "table_id", ""
    else:
        rows, id_field, prefix = Result.objects.filter(user=filters.player), "game_id", "game__"

    wanted = _by_result(filters) & _by_date(filters)
    if filters.variant:
        wanted &= Q((f"{prefix}variant", filters.variant))
    if filters.rated is not None:
        rated = Q((f"{prefix}rated", True), (f"{prefix}voided", False))
        wanted &= rated if filters.rated else ~rated
    if viewer is None:
        wanted &= Q((f"{prefix}private", False))
    elif viewer != filters.player:
        seated = Result.objects.filter(
            user=viewer, finished_at=OuterRef("finished_at"), game=OuterRef(id_field)
        )
        wanted &= Q((f"{prefix}private", False)) | Exists(seated)
    if after:
        wanted &= Q(finished_at__lte=after.finished_at) & (
            Q(finished_at__lt=after.finished_at) | Q((f"{id_field}__lt", after.id))
        )
    ordered = rows.filter(wanted).order_by("-finished_at", f"-{id_field}")
    return [_Key(*row) for row in ordered.values_list("finished_at", id_field)[:limit]]


def _by_result(filters: Filters) -> Q:
    if not filters.result:
        return Q()
    abandoned = Q(("game__ending" if filters.player else "ending", Ending.ABANDONED))
    if filters.result == Ending.ABANDONED:
        return abandoned
    if filters.player:
        return Q(outcome=filters.result)
    if filters.result == Outcome.LOSS:
        raise Refusal(*LOSS_NEEDS_PLAYER)
    return Q(tied=filters.result == Outcome.TIE) & ~abandoned


def _by_date(filters: Filters) -> Q:
    within = Q()
    if filters.since:
        within &= Q(finished_at__gte=datetime.combine(filters.since, time.min, UTC))
    if filters.until:
        within &= Q(finished_at__lte=datetime.combine(filters.until, time.max, UTC))
    return within


def _write_cursor(key: _Key) -> str:
    return f"{(key.finished_at - _EPOCH) // _MICROSECOND}-{key.id}"


def _read_cursor(cursor: str) -> _Key:
    match = re.fullmatch(f"([0-9]{{1,17}})-({_ID})", cursor)
    if not match:
        raise Refusal(*BAD_CURSOR)
    return _Key(_EPOCH + int(match[1]) * _MICROSECOND, match[2])
