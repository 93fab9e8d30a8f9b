"""How many are online, and waiting for what. It is the same for everyone, so it is counted once."""

from collections import Counter
from typing import Annotated, TypedDict, cast

from django.core.cache import cache
from django.db import transaction

from games.engine import VARIANTS
from games.matchmaking import waiting_list
from games.online import sightings

_KEY = "online"


class Online(TypedDict):
    people: Annotated[int, "Accounts and guests with a page open, or calling the queue. No bots."]
    queues: Annotated[dict[str, int], "By variant: how many are waiting for it."]


def online() -> Online:
    return cast(Online, cache.get_or_set(_KEY, _count, waiting_list.FRESH_SECONDS))


def forget() -> None:
    transaction.on_commit(lambda: cache.delete_many([_KEY, waiting_list.CACHE_KEY]))


def _count() -> Online:
    people = sightings.current().filter(user__is_bot=False).values("user").distinct().count()
    queues = Counter(waiter.variant for waiter in waiting_list.current().waiters)
    return Online(people=people, queues=dict.fromkeys(VARIANTS, 0) | dict(queues))
