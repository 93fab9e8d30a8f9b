"""May these two meet? A block works both ways, whichever of the two made it."""

from collections.abc import Collection, Iterable

from django.db.models import Q

from games.models import Block


def among(user_ids: Iterable[int | None]) -> list[tuple[int, int]]:
    """Each block between two of these users, as (blocker, blocked), the oldest first."""
    ids = set(filter(None, user_ids))
    if len(ids) < 2:
        return []
    blocks = Block.objects.filter(blocker__in=ids, blocked__in=ids).order_by("pk")
    return list(blocks.values_list("blocker", "blocked"))


def kept_apart(user_ids: Iterable[int | None]) -> set[frozenset[int]]:
    """The pairs among these users who must not meet."""
    return set(map(frozenset, among(user_ids)))


def kept_from(user_ids: Collection[int | None]) -> set[int]:
    """Everyone who must not meet one of these users."""
    ids = set(filter(None, user_ids))
    blocks = Block.objects.filter(Q(blocker__in=ids) | Q(blocked__in=ids))
    pairs = blocks.values_list("blocker", "blocked")
    return {other for pair in pairs for one, other in (pair, pair[::-1]) if one in ids}


def may_meet(one: int, other: int) -> bool:
    return not among((one, other))
