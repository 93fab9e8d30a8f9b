"""Who plays with whom, and when. Nothing here reads or writes."""

from bisect import insort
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
    rated_only: bool = False


@dataclass
class Group:
    """Those who would sit together if the game began now, longest waiting first."""

    variant: str
    members: list[Waiter] = field(default_factory=list)

    @property
    def user_ids(self) -> list[int]:
        return [member.user_id for member in self.members]

    @property
    def friendly(self) -> bool:
        return any(member.guest for member in self.members)

    @property
    def rated_only(self) -> bool:
        return any(member.rated_only for member in self.members)

    @property
    def full(self) -> bool:
        return len(self.members) == VARIANTS[self.variant].usual_seats

    @property
    def starts_at(self) -> datetime | None:
        if len(self.members) < 2:
            return None
        return self.members[-1].since if self.full else self.members[1].since + TIME_TO_GATHER

    def admits(self, waiter: Waiter, apart: Pairs) -> bool:
        if self.full or (waiter.guest and self.rated_only) or (waiter.rated_only and self.friendly):
            return False
        return not any(frozenset((waiter.user_id, other)) in apart for other in self.user_ids)


def groups(waiters: Iterable[Waiter], apart: Pairs = ()) -> list[Group]:
    """Accounts go with accounts and guests with guests, unless that leaves someone alone."""
    lines: defaultdict[str, list[Waiter]] = defaultdict(list)
    for waiter in sorted(waiters):
        lines[waiter.variant].append(waiter)
    return [group for line in lines.values() for group in _mixed(_by_kind(line, apart), apart)]


def _by_kind(line: Iterable[Waiter], apart: Pairs) -> list[Group]:
    """In order of arrival, each joins the first group of their own kind that has room."""
    found: list[Group] = []
    for waiter in line:
        alike = (each for each in found if each.friendly == waiter.guest)
        if group := next((each for each in alike if each.admits(waiter, apart)), None):
            group.members.append(waiter)
        else:
            found.append(Group(waiter.variant, [waiter]))
    return found


def _mixed(found: list[Group], apart: Pairs) -> list[Group]:
    """Whoever is alone joins the first other group that can have them."""
    for group in found:
        if len(group.members) == 1:
            others = (each for each in found if each is not group and each.members)
            if other := next((e for e in others if e.admits(group.members[0], apart)), None):
                insort(other.members, group.members.pop())
    return [group for group in found if group.members]


def due(waiters: Iterable[Waiter], now: datetime, apart: Pairs = ()) -> Iterator[Group]:
    """The groups to seat now, fullest first. Whoever waits for several games is in one at most."""
    left = list(waiters)
    while ready := [g for g in groups(left, apart) if g.full or (g.starts_at or now) < now]:
        group = max(ready, key=lambda each: (each.full, len(each.members)))
        yield group
        seated = set(group.user_ids)
        left = [waiter for waiter in left if waiter.user_id not in seated]
