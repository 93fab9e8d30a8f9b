"""Whom one person could join, among those who wait. Nothing here reads or writes.

An offer comes from grouping the reader with the others, so it shows what a tap would bring.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from games.matchmaking import grouping
from games.matchmaking.grouping import Group, Pairs, Waiter

_LAST = datetime.max.replace(tzinfo=UTC)


class Reader(NamedTuple):
    user_id: int = 0  # 0 is anyone who neither waits nor is kept from someone who does.
    guest: bool = False
    rated_only: bool = False


class Offer(NamedTuple):
    group: Group  # without the reader
    friendly: bool
    needs_account: bool = False


def offers(reader: Reader, waiters: Sequence[Waiter], apart: Pairs = ()) -> list[Offer]:
    """The fullest first. Someone who waits for several games is offered in only one."""
    found = sorted(
        _by_game(reader, waiters, apart),
        key=lambda each: (each.needs_account, -len(each.group.members), each.group.members),
    )
    offered: set[int] = set()
    kept = []
    for offer in found:
        if not offered.issuperset(offer.group.user_ids):
            offered.update(offer.group.user_ids)
            kept.append(offer)
    return kept


def best_offer(reader: Reader, waiters: Sequence[Waiter], apart: Pairs = ()) -> Offer | None:
    return next((each for each in offers(reader, waiters, apart) if not each.needs_account), None)


def _by_game(reader: Reader, waiters: Sequence[Waiter], apart: Pairs) -> Iterator[Offer]:
    for variant in {waiter.variant for waiter in waiters}:
        line = [waiter for waiter in waiters if waiter.variant == variant]
        own = next((waiter for waiter in line if waiter.user_id == reader.user_id), None)
        others = [waiter for waiter in line if waiter is not own]
        me = Waiter(_LAST, reader.user_id, variant, reader.guest, reader.rated_only)
        if (group := _joined_by(me, others, apart)).members:
            friendly = reader.guest or group.friendly
            if own is None or (own.rated_only and friendly):
                yield Offer(group, friendly)
        elif me.guest and (group := _joined_by(me._replace(guest=False), others, apart)).members:
            yield Offer(group, friendly=False, needs_account=True)


def _joined_by(me: Waiter, others: Sequence[Waiter], apart: Pairs) -> Group:
    group = next(each for each in grouping.groups([*others, me], apart) if me in each.members)
    return Group(me.variant, [member for member in group.members if member is not me])
