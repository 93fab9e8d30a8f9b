"""Who waits, as each reader may see it. It is read once for all, and then costs a reader no query.

An offer comes from grouping the reader with those who wait, so it shows what a tap would bring.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, TypedDict, cast

from django.core.cache import cache
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import entry
from accounts.models import User
from games.common import blocks
from games.common.wording import translated
from games.engine.messages import all_of
from games.matchmaking import grouping, waiting
from games.matchmaking.grouping import Group, Waiter

FRESH_SECONDS = 1
CACHE_KEY = "waiting-list"
_LAST = datetime.max.replace(tzinfo=UTC)


class Reader(NamedTuple):
    user_id: int = 0  # 0 is anyone who neither waits nor is kept from someone who does.
    guest: bool = False
    rated_only: bool = False


class Offer(NamedTuple):
    group: Group  # without the reader
    friendly: bool
    needs_account: bool = False


class Row(TypedDict):
    """An offer in words, for a page."""

    variant: str
    who: str
    terms: str
    friendly: bool
    needs_account: bool


class Shown(TypedDict):
    rows: list[Row]
    people: int  # whom the reader can join


@dataclass(frozen=True)
class WaitingList:
    waiters: Sequence[Waiter]
    apart: grouping.Pairs  # with anyone, waiting or not
    names: Mapping[int, str]  # of those who show when they are online

    def simplest(self, reader: Reader) -> Reader:
        """One who sees the same, so that most readers can share one message."""
        waits = any(waiter.user_id == reader.user_id for waiter in self.waiters)
        known = waits or any(reader.user_id in pair for pair in self.apart)
        return reader if known else reader._replace(user_id=0)

    def offers(self, reader: Reader) -> list[Offer]:
        """The fullest first. Someone who waits for several games is offered in only one."""
        found = sorted(
            self._offers(reader),
            key=lambda each: (each.needs_account, -len(each.group.members), each.group.members),
        )
        offered: set[int] = set()
        kept = []
        for offer in found:
            if not offered.issuperset(offer.group.user_ids):
                offered.update(offer.group.user_ids)
                kept.append(offer)
        return kept

    def best_offer(self, reader: Reader) -> Offer | None:
        return next((each for each in self.offers(reader) if not each.needs_account), None)

    def shown_to(self, reader: Reader) -> Shown:
        offers = self.offers(reader)
        people = {pk for each in offers if not each.needs_account for pk in each.group.user_ids}
        return Shown(rows=[self._row(offer) for offer in offers], people=len(people))

    def who(self, group: Group) -> str:
        """Their names, or nothing if one of them would rather not be seen."""
        if not self.names.keys() >= set(group.user_ids):
            return ""
        guest = _("%(name)s (guest)")
        names = (
            guest % {"name": self.names[each.user_id]} if each.guest else self.names[each.user_id]
            for each in group.members
        )
        return translated(all_of(names))

    def _offers(self, reader: Reader) -> Iterator[Offer]:
        for variant in {waiter.variant for waiter in self.waiters}:
            line = [waiter for waiter in self.waiters if waiter.variant == variant]
            own = next((waiter for waiter in line if waiter.user_id == reader.user_id), None)
            others = [waiter for waiter in line if waiter is not own]
            me = Waiter(_LAST, reader.user_id, variant, reader.guest, reader.rated_only)
            if (group := self._joined_by(me, others)).members:
                friendly = reader.guest or group.friendly
                if own is None or (own.rated_only and friendly):
                    yield Offer(group, friendly)
            elif me.guest and (group := self._joined_by(me._replace(guest=False), others)).members:
                yield Offer(group, friendly=False, needs_account=True)

    def _joined_by(self, me: Waiter, others: Sequence[Waiter]) -> Group:
        group = next(g for g in grouping.groups([*others, me], self.apart) if me in g.members)
        return Group(me.variant, [member for member in group.members if member is not me])

    def _row(self, offer: Offer) -> Row:
        count = len(offer.group.members)
        if names := self.who(offer.group):
            who = ngettext("%(names)s is waiting", "%(names)s are waiting", count)
        else:
            who = ngettext("%(count)s person is waiting", "%(count)s people are waiting", count)
        return Row(
            variant=offer.group.variant,
            who=who % {"names": names, "count": count},
            terms=_terms(offer),
            friendly=offer.friendly,
            needs_account=offer.needs_account,
        )


def _terms(offer: Offer) -> str:
    if offer.needs_account:
        return _("Rated, so it takes an account")
    if offer.friendly:
        return _("Friendly, not rated")
    return _("Rated") if offer.group.rated_only else _("Rated, unless a guest joins")


def read() -> WaitingList:
    waiters, apart = waiting.waiters()
    if not (ids := {waiter.user_id for waiter in waiters}):
        return WaitingList((), (), {})
    if others := blocks.kept_from(ids):
        apart = {*apart, *(pair for pair in blocks.kept_apart(ids | others) if pair & ids)}
    named = User.objects.filter(pk__in=ids, shows_online=True)
    return WaitingList(waiters, apart, {user.pk: user.display_name for user in named})


def current() -> WaitingList:
    return cast(WaitingList, cache.get_or_set(CACHE_KEY, read, FRESH_SECONDS))


def reader_of(user: object) -> Reader:
    """A visitor would join as a guest or, on a site that takes none, by logging in."""
    if isinstance(user, User):
        return Reader(user.pk, user.is_guest)
    return Reader(guest=entry.takes_guests())


def people_to_play(user: object) -> int:
    """How many of those who wait this user, or visitor, could join."""
    return current().shown_to(reader_of(user))["people"]
