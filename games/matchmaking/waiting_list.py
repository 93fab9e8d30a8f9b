"""Who waits, as each reader may see it. It is read once for all, and costs a reader no query."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict, cast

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
from games.matchmaking.offers import Offer, Reader, offers

FRESH_SECONDS = 1
CACHE_KEY = "waiting-list"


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

    def shown_to(self, reader: Reader) -> Shown:
        found = offers(reader, self.waiters, self.apart)
        people = {pk for each in found if not each.needs_account for pk in each.group.user_ids}
        return Shown(rows=[self._row(offer) for offer in found], people=len(people))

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
