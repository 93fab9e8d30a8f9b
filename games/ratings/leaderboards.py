"""Reading a leaderboard: the ranked players by rating, then everyone else by rating.

Ranks are counted when asked for, along an index, so no job has to keep them fresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games.common import cursors, sql
from games.engine import VARIANTS
from games.models import Pool, Rating, RatingChange
from games.ratings.ratings import ACTIVE_FOR, RANKED_GAMES, opponents_needed


@dataclass(frozen=True)
class Standing:
    """One row of a leaderboard."""

    user: User
    variant: str
    pool: str
    position: int  # from 0, in the whole list
    rank: int | None
    rating: int
    change: int  # over the last 30 days
    games: int
    wins: int
    ties: int
    losses: int
    provisional: bool
    games_needed: int  # these two are what a provisional player lacks
    opponents_needed: int
    played_at: datetime

    @property
    def username(self) -> str:
        return self.user.username

    @property
    def inactive(self) -> bool:
        return self.rank is None and not self.provisional


class _Place(NamedTuple):
    """Where a row sorts."""

    ranked: bool
    value: float
    user_id: int


class Board:
    """One variant and pool, as of the moment that this is made. Closed accounts are left out.

    With `programs`, it has only the accounts that are marked as bots, ranked among themselves.
    """

    def __init__(self, variant: str, pool: str, *, programs: bool = False) -> None:
        self.variant, self.pool, self.programs = variant, pool, programs
        self.now = timezone.now()
        self._listed = Rating.objects.filter(variant=variant, pool=pool, listed=True)
        if programs:
            self._listed = self._listed.filter(user__in=User.objects.filter(is_bot=True))
        self._ranked = self._listed.filter(ranked_until__gt=self.now)
        self._unranked = self._listed.filter(ranked_until__lte=self.now)

    def count(self) -> int:
        return self.ranked_count + self._unranked_count

    def is_empty(self) -> bool:
        return not self._listed.exists()

    @cached_property
    def ranked_count(self) -> int:
        return self._ranked.count()

    @cached_property
    def _unranked_count(self) -> int:
        return self._unranked.count()

    def rows(self, offset: int, limit: int) -> list[Standing]:
        return self._standings(self._ratings(offset, limit), offset)

    def page(self, cursor: str, size: int) -> tuple[list[Standing], str | None]:
        """The rows after a cursor ("" for the top), and the next cursor, or None at the end."""
        offset = 0
        if cursor:
            offset = self._position(_Place(*cursors.read("rating", cursor)), inclusive=True)
        ratings = self._ratings(offset, size + 1)
        more = len(ratings) > size
        following = cursors.write("rating", self._place(ratings[size - 1])) if more else None
        return self._standings(ratings[:size], offset), following

    def standing_of(self, user: User) -> Standing | None:
        rating = with_details(self._listed, self.now).filter(user=user).first()
        if rating is None:
            return None
        position = self._position(self._place(rating))
        return self._standing(rating, position, self._rank(rating, position))

    def _ratings(self, offset: int, limit: int) -> list[Rating]:
        # Put as a NOT, or SQLite would take the index that is for counting, and sort all of it.
        ranked = self._listed.exclude(ranked_until__lte=self.now)
        unranked = self._listed.exclude(ranked_until__gt=self.now)
        ids = _slice(ranked, self.ranked_count, offset, offset + limit)
        if len(ids) < limit:
            start = max(offset - self.ranked_count, 0)
            ids += _slice(unranked, self._unranked_count, start, start + limit - len(ids))
        found = with_details(Rating.objects.all(), self.now).in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    def _place(self, rating: Rating) -> _Place:
        return _Place(rating.ranked_until > self.now, rating.value, rating.user_id)

    def _position(self, place: _Place, *, inclusive: bool = False) -> int:
        """How many rows come before this place, or with `inclusive`, before it and at it."""
        part = self._ranked if place.ranked else self._unranked
        higher = part.filter(value__gt=place.value).count()
        level = part.filter(value=place.value, user__lt=place.user_id + inclusive).count()
        return higher + level + (0 if place.ranked else self.ranked_count)

    def _rank(self, rating: Rating, position: int) -> int | None:
        """Players whose ratings are exactly equal share a rank."""
        if not self._place(rating).ranked:
            return None
        if position == 0:
            return 1
        level_and_ahead = self._ranked.filter(value=rating.value, user__lt=rating.user_id)
        return position + 1 - level_and_ahead.count()

    def _standings(self, ratings: Sequence[Rating], offset: int) -> list[Standing]:
        standings: list[Standing] = []
        for index, rating in enumerate(ratings):
            if not index or not self._place(rating).ranked:
                rank = self._rank(rating, offset + index)
            elif rating.value == ratings[index - 1].value:
                rank = standings[-1].rank
            else:
                rank = offset + index + 1
            standings.append(self._standing(rating, offset + index, rank))
        return standings

    def _standing(self, rating: Rating, position: int, rank: int | None) -> Standing:
        month_ago: float | None = getattr(rating, "month_ago")  # noqa: B009 (an annotation)
        return Standing(
            user=rating.user,
            variant=self.variant,
            pool=self.pool,
            position=position,
            rank=rank,
            rating=round(rating.value),
            change=0 if month_ago is None else round(rating.value) - round(month_ago),
            games=rating.games,
            wins=rating.wins,
            ties=rating.ties,
            losses=rating.losses,
            provisional=rating.provisional,
            games_needed=max(RANKED_GAMES - rating.games, 0),
            opponents_needed=opponents_needed(self.pool) - len(rating.opponents),
            played_at=rating.played_at,
        )


def boards_in_use() -> list[tuple[str, str]]:
    """The variant and pool of each board that has anyone on it. It reads one row of each."""
    boards = list(product(VARIANTS, Pool.values))
    used = sql.rows(
        f"SELECT column1, column2 FROM (VALUES {', '.join(['(%s, %s)'] * len(boards))}) AS board"
        f" WHERE EXISTS (SELECT 1 FROM {Rating._meta.db_table}"
        " WHERE listed AND variant = board.column1 AND pool = board.column2)",
        *chain.from_iterable(boards),
    )
    return [board for board in boards if board in used]


def with_details(ratings: QuerySet[Rating], now: datetime) -> QuerySet[Rating]:
    """With its user, and as `month_ago` what it was before its games of the last 30 days."""
    recent = RatingChange.objects.filter(rating=OuterRef("pk"), played_at__gt=now - ACTIVE_FOR)
    month_ago = Subquery(recent.order_by("played_at").values("before")[:1])
    return ratings.select_related("user").annotate(month_ago=month_ago)


def _slice(ratings: QuerySet[Rating], count: int, start: int, stop: int) -> list[int]:
    """Ids only, and from the nearer end: skipping rows is most of what a deep page costs."""
    stop = min(stop, count)
    ordered = ratings.order_by("-value", "user_id").values_list("pk", flat=True)
    if start >= stop:
        return []
    if start <= count - stop:
        return list(ordered[start:stop])
    return list(ordered.reverse()[count - stop : count - start])[::-1]
