"""Who is online for each reader to play with. It is read once for all of them."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import cast

from django.core.cache import cache
from django.db.models import Q

from games.matchmaking.waiting_list import FRESH_SECONDS
from games.models import Block
from games.online import sightings

CACHE_KEY = "company"


@dataclass(frozen=True)
class Company:
    people: Set[int]  # Not those who hide that they are online: blocking one would give it away.
    barred: Mapping[int, Set[int]]  # by user: those of `people` whom they may not meet

    def count_for(self, user_id: int | None) -> int:
        if user_id is None:
            return len(self.people)
        return len(self.people) - (user_id in self.people) - len(self.barred.get(user_id, ()))


def current() -> Company:
    return cast(Company, cache.get_or_set(CACHE_KEY, _read, FRESH_SECONDS))


def _read() -> Company:
    online = sightings.current().filter(user__is_bot=False, user__shows_online=True)
    people, barred = set(online.values_list("user", flat=True)), defaultdict(set)
    ids = online.values("user")
    blocks = Block.objects.filter(Q(blocker__in=ids) | Q(blocked__in=ids))
    for pair in blocks.values_list("blocker", "blocked") if people else ():
        for one, other in (pair, pair[::-1]):
            if other in people:
                barred[one].add(other)
    return Company(people, dict(barred))
