"""Finding finished games. A `Game` row exists only once its cards are no longer secret."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery

from accounts.models import User
from games.common import cursors
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Ending, Game, Outcome, RatingChange, Result
from games.models.tables import ID_LENGTH

PAGE_SIZE = 25
MAX_PAGE_SIZE = 100
# With more games than this, it is quicker to look for a player in each game that fits the other
# filters than to look up each of their games.
BUSY_PLAYER = 10_000
RESULTS = (*Outcome.values, Ending.ABANDONED.value)
#: Each order but "newest", with the column that it goes by.
FIGURES = {"closest": "closeness", "comeback": "comeback", "rating": "rating"}
SORTS = ("newest", *FIGURES)

NO_SUCH_GAME = Reason("not_found", _("There is no replay here. A game gets one when it ends."), 404)
LOSS_NEEDS_PLAYER = Reason("invalid", _("To list lost games, say which player lost them."))

_ID = f"[a-z0-9]{{{ID_LENGTH}}}"
_FIRST_DAY, _LAST_DAY = date(1970, 1, 1), date(9999, 1, 1)
# Times and JSON, which are slow to read.
_UNUSED_OF_TABLE = [f"table__{name}" for name in ("barred", "changed_at", "moved_at", "active_at")]
_UNUSED_OF_RESULT = ["user__date_joined", "user__last_login", "user__saved_preferences"]


@dataclass(frozen=True)
class Filters:
    """`result` is one of `RESULTS`: the player's, or with no player, how the game came out.

    Dates are days in `time_zone`, and both ends are included. Without `bot_games`, games with no
    person in them are left out, unless they are the player's.
    """

    player: User | None = None
    variant: str = ""
    result: str = ""
    rated: bool | None = None
    since: date | None = None
    until: date | None = None
    time_zone: tzinfo = UTC
    bot_games: bool = True
    #: In place of `player`: the guests of one name, whose games are listed together.
    guests: Sequence[int] = ()
    #: Someone who played in each game too.
    company: User | None = None
    #: One of `SORTS`. Games that are equal in it come newest first.
    sort: str = "newest"


class Page(NamedTuple):
    games: list[Game]  # with `table`, `results` in seat order, and their users
    next_cursor: str | None


def find_games(
    filters: Filters, viewer: User | None = None, cursor: str = "", size: int = PAGE_SIZE
) -> Page:
    """A page of games, in three queries, or four for a player.

    Private games are listed for their own players only.
    """
    size = min(max(size, 1), MAX_PAGE_SIZE)
    rows, id_field = _matching(filters, viewer)
    if figure := FIGURES.get(filters.sort):
        figure = figure if rows.model is Game else f"game__{figure}"
        found = cursors.highest_first(rows, figure, "finished_at", id_field, cursor, size)
    else:
        found = cursors.newest_first(rows, "finished_at", id_field, cursor, size)
    ids, next_cursor = found
    return Page(games_of(ids), next_cursor)


def games_of(ids: Sequence[str]) -> list[Game]:
    """Those that there are, in the same order, and whoever is asking."""
    found = _with_players().in_bulk(ids)
    return [found[each] for each in ids if each in found]


def ratings_in(game: Game) -> list[float | None]:
    """By seat, what each counted as when a game from the archive was rated."""
    if not game.rated or game.voided:
        return [None] * len(game.seats)
    return [r.bot_rating if r.as_bot else getattr(r, "rating_before", None) for r in game.seats]


def average(ratings: Iterable[float | None]) -> int:
    """For `Game.rating`."""
    known = [rating for rating in ratings if rating is not None]
    return round(sum(known) / max(len(known), 1))


def every_page(filters: Filters, viewer: User | None = None) -> Iterator[Sequence[Game]]:
    """All the games, a page at a time, holding neither a cursor nor a transaction open."""
    cursor: str | None = ""
    while cursor is not None:
        games, cursor = find_games(filters, viewer, cursor, MAX_PAGE_SIZE)
        yield games


def finished_game(game_id: str) -> Game:
    """The one gate to a game's hidden cards. Knowing a private game's id is enough to open it."""
    game = _with_players().filter(pk=game_id).first() if re.fullmatch(_ID, game_id) else None
    if game is None:
        raise Refusal(*NO_SUCH_GAME)
    return game


def _with_players() -> QuerySet[Game]:
    change = RatingChange.objects.filter(game=OuterRef("game"), rating__user=OuterRef("user"))
    results = Result.objects.select_related("user").order_by("seat")
    results = results.annotate(rating_before=Subquery(change.values("before")[:1]))
    games = Game.objects.select_related("table").defer(*_UNUSED_OF_TABLE)
    return games.prefetch_related(Prefetch("results", results.defer(*_UNUSED_OF_RESULT)))


def _matching(
    filters: Filters, viewer: User | None
) -> tuple[QuerySet[Game] | QuerySet[Result], str]:
    """Rows that an index has in date order, and their field for the game's id."""
    rows: QuerySet[Game] | QuerySet[Result] = Game.objects.all()
    id_field, prefix = "table_id", ""
    wanted = Q()
    if filters.player:
        results = Result.objects.filter(user=filters.player)
        # In any order but by date, all of their games must be looked up, and not a page of them.
        most = BUSY_PLAYER // 3 if filters.sort in FIGURES else BUSY_PLAYER
        is_busy = results[most:].exists()
        if filters.result in Outcome.values:
            results = results.filter(outcome=filters.result)
        if is_busy:
            wanted = Q(_has_game(results, id_field))
        else:
            rows, id_field, prefix = results, "game_id", "game__"
    elif filters.guests:
        results = Result.objects.filter(user__in=filters.guests)
        if filters.result in Outcome.values:
            results = results.filter(outcome=filters.result)
        wanted = Q(pk__in=results.values("game"))

    if filters.company:
        wanted &= Q(_has_game(Result.objects.filter(user=filters.company), id_field))

    # The cheap tests come first, as SQLite takes them in order.
    wanted = _by_game(filters, prefix) & _by_date(filters) & wanted
    public = Q((f"{prefix}private", False))
    if viewer is None:
        wanted = public & wanted
    elif viewer != filters.player:
        wanted &= public | Q(_has_game(Result.objects.filter(user=viewer), id_field))
    return rows.filter(wanted), id_field


def _has_game(results: QuerySet[Result], id_field: str) -> Exists:
    """Matching the time too is what lets the player's index answer."""
    return Exists(results.filter(finished_at=OuterRef("finished_at"), game=OuterRef(id_field)))


def _by_game(filters: Filters, prefix: str) -> Q:
    def game(**columns: object) -> Q:
        return Q(*((prefix + name, value) for name, value in columns.items()))

    wanted = game(variant=filters.variant) if filters.variant else Q()
    if filters.rated is not None:
        rated = game(rated=True, voided=False)
        wanted &= rated if filters.rated else ~rated
    if not (filters.bot_games or filters.player):
        wanted &= game(bots_only=False)
    match filters.result:
        case Ending.ABANDONED:
            wanted &= game(ending=Ending.ABANDONED)
        case Outcome.TIE:
            wanted &= game(tied=True)
        case Outcome.WIN if not (filters.player or filters.guests):
            wanted &= game(tied=False) & ~game(ending=Ending.ABANDONED)
        case Outcome.LOSS if not (filters.player or filters.guests):
            raise Refusal(*LOSS_NEEDS_PLAYER)
    return wanted


def _by_date(filters: Filters) -> Q:
    def start(day: date, days_later: int = 0) -> datetime:
        day = min(max(day, _FIRST_DAY), _LAST_DAY)  # The calendar's ends overflow in UTC.
        return datetime.combine(day + timedelta(days_later), time.min, filters.time_zone)

    within = Q()
    if filters.since:
        within &= Q(finished_at__gte=start(filters.since))
    if filters.until:
        within &= Q(finished_at__lt=start(filters.until, days_later=1))
    return within
