"""Reading a leaderboard: the ranked players by rating, then everyone else by rating.

Ranks are counted when asked for, along one index, so no job has to keep them fresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games.models import Rating, RatingChange
from games.services.ratings import ACTIVE_FOR, RANKED_GAMES, opponents_needed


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


class Board:
    """One variant and pool, as of the moment that this is made. Closed accounts are left out."""

    def __init__(self, variant: str, pool: str) -> None:
        self.variant, self.pool = variant, pool
        self.now = timezone.now()
        self._listed = Rating.objects.filter(variant=variant, pool=pool).exclude(
            user__in=User.objects.filter(is_active=False)
        )
        self._ranked = self._listed.filter(ranked_until__gt=self.now)
        self._unranked = self._listed.filter(ranked_until__lte=self.now)

    def count(self) -> int:
        return self._listed.count()

    @cached_property
    def ranked_count(self) -> int:
        return self._ranked.count()

    def rows(self, offset: int, limit: int) -> list[Standing]:
        ids = _slice(self._ranked, offset, limit)
        if len(ids) < limit:
            skipped = 0 if ids else max(offset - self.ranked_count, 0)
            ids += _slice(self._unranked, skipped, limit - len(ids))
        found = self._with_details().in_bulk(ids)
        return self._standings([found[pk] for pk in ids if pk in found], offset)

    def standing_of(self, user: User) -> Standing | None:
        own = self._with_details().filter(user=user, variant=self.variant, pool=self.pool)
        rating = own.first() if user.is_active else None
        if rating is None:
            return None
        level_and_ahead = Q(value=rating.value, user__lt=user.pk)
        if self._is_ranked(rating):
            above = self._ranked_above(rating)
            position = above + self._ranked.filter(level_and_ahead).count()
            return self._standing(rating, position, rank=above + 1)
        above = self.ranked_count + self._unranked.filter(value__gt=rating.value).count()
        return self._standing(rating, above + self._unranked.filter(level_and_ahead).count(), None)

    def _standings(self, ratings: Sequence[Rating], offset: int) -> list[Standing]:
        """Players whose ratings are exactly equal share a rank."""
        standings: list[Standing] = []
        for index, rating in enumerate(ratings):
            rank: int | None = offset + index + 1
            if not self._is_ranked(rating):
                rank = None
            elif index == 0 and offset:
                rank = self._ranked_above(rating) + 1
            elif index and rating.value == ratings[index - 1].value:
                rank = standings[-1].rank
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

    def _with_details(self) -> QuerySet[Rating]:
        recent = RatingChange.objects.filter(
            rating=OuterRef("pk"), played_at__gt=self.now - ACTIVE_FOR
        )
        month_ago = Subquery(recent.order_by("played_at").values("before")[:1])
        return Rating.objects.select_related("user").annotate(month_ago=month_ago)

    def _is_ranked(self, rating: Rating) -> bool:
        return rating.ranked_until > self.now

    def _ranked_above(self, rating: Rating) -> int:
        return self._ranked.filter(value__gt=rating.value).count()


def _slice(ratings: QuerySet[Rating], offset: int, limit: int) -> list[int]:
    """Only ids, so that the rows skipped on the way to a deep page are never read."""
    ordered = ratings.order_by("-value", "user_id").values_list("pk", flat=True)
    return list(ordered[offset : offset + limit])
