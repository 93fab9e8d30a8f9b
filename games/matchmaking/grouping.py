"""Who plays with whom, and when. Nothing here reads or writes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple, TypeAlias

from games.engine import VARIANTS

TIME_TO_GATHER = timedelta(seconds=20)

Pairs: TypeAlias = Collection[frozenset[int]]


class Waiter(NamedTuple):
    """One person in one game's queue."""

    since: datetime
    user_id: int
    variant: str
    guest: bool = False


@dataclass
class Group:
    """Those who would sit together if the game began now, longest waiting first."""

    variant: str
    guests: bool
    members: list[Waiter] = field(default_factory=list)

    @property
    def user_ids(self) -> list[int]:
        return [member.user_id for member in self.members]

    @property
    def full(self) -> bool:
        return len(self.members) == VARIANTS[self.variant].usual_seats

    @property
    def starts_at(self) -> datetime | None:
        if len(self.members) < 2:
            return None
        return self.members[-1].since if self.full else self.members[1].since + TIME_TO_GATHER

    def admits(self, user_id: int, apart: Pairs) -> bool:
        clash = any(frozenset((user_id, other)) in apart for other in self.user_ids)
        return not self.full and not clash


def groups(waiters: Iterable[Waiter], apart: Pairs = ()) -> list[Group]:
    """In order of arrival, each joins the first group with room. Guests meet only guests."""
    lines: defaultdict[tuple[str, bool], list[Group]] = defaultdict(list)
    for waiter in sorted(waiters):
        line = lines[waiter.variant, waiter.guest]
        group = next((each for each in line if each.admits(waiter.user_id, apart)), None)
        if group is None:
            line.append(group := Group(waiter.variant, waiter.guest))
        group.members.append(waiter)
    return [group for line in lines.values() for group in line]


def due(waiters: Iterable[Waiter], now: datetime, apart: Pairs = ()) -> Iterator[Group]:
    """The groups to seat now, fullest first. Whoever waits for several games is in one at most."""
    left = list(waiters)
    while ready := [g for g in groups(left, apart) if g.full or (g.starts_at or now) < now]:
        group = max(ready, key=lambda each: (each.full, len(each.members)))
        yield group
        seated = set(group.user_ids)
        left = [waiter for waiter in left if waiter.user_id not in seated]
