"""Who must not meet. A block works both ways, whichever of the two made it."""

from collections.abc import Collection

from django.db.models import Q

from games.models import Block


def kept_apart(user_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these users who must never be seated together."""
    among = Block.objects.filter(blocker__in=user_ids, blocked__in=user_ids)
    return set(map(frozenset, among.values_list("blocker", "blocked")))


def kept_from(user_id: int, others: Collection[int | None]) -> set[int]:
    """Those of `others` whom the user must not meet."""
    between = Q(blocker=user_id, blocked__in=others) | Q(blocked=user_id, blocker__in=others)
    pairs = Block.objects.filter(between).values_list("blocker", "blocked")
    return {each for pair in pairs for each in pair} - {user_id}
