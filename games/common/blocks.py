"""Who must not meet. A block works both ways, whichever of the two made it."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from games.common.prepared import prepared
from games.models import Block


def kept_apart(user_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these users who must never be seated together."""
    among = Block.objects.filter(blocker__in=user_ids, blocked__in=user_ids)
    return set(map(frozenset, among.values_list("blocker", "blocked")))


def kept_from(user_id: int, others: Collection[int | None]) -> set[int]:
    """Those of `others` whom the user must not meet."""
    pairs = _between(user_id, [each for each in others if each is not None])
    return {each for pair in pairs for each in pair} - {user_id}


@prepared
def _between(user_id: int, others: list[int]) -> QuerySet[Block, tuple[int, int]]:
    between = Q(blocker=user_id, blocked__in=others) | Q(blocked=user_id, blocker__in=others)
    return Block.objects.filter(between).values_list("blocker", "blocked")
