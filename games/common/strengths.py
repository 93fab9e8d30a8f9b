"""How good a player is thought to be at a game, for making and showing fair tables."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from games.models import Pool, Rating


class Strength(NamedTuple):
    value: int
    provisional: bool


def strengths(user_ids: Iterable[int], variants: Iterable[str]) -> dict[tuple[int, str], Strength]:
    """By user and variant: their rating among people or, until they have one, against bots."""
    ratings = Rating.objects.filter(user__in=list(user_ids), variant__in=list(variants))
    return {
        (rating.user_id, rating.variant): Strength(round(rating.value), rating.provisional)
        for rating in sorted(ratings, key=lambda rating: rating.pool == Pool.PEOPLE)
    }


def strength_of_seat() -> Subquery:
    """The same rating, unrounded, to annotate seats with."""
    ratings = Rating.objects.filter(user=OuterRef("user"), variant=OuterRef("table__variant"))
    people_first = ratings.alias(bots=Q(pool=Pool.BOTS)).order_by("bots")
    return Subquery(people_first.values("value")[:1])
