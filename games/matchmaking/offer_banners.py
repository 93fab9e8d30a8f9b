"""The banners that bring people together: who is waiting, and a seat that is kept for them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.common.wording import translated
from games.engine import VARIANTS
from games.matchmaking import grouping, lookouts, seat_offers, tickets, waiting, waiting_list
from games.matchmaking.no_shows import TIME_TO_APPEAR
from games.matchmaking.offers import Offer, Reader, best_offer
from games.matchmaking.waiting_list import WaitingList
from games.models import Game, SeatOffer, Ticket
from games.online import banners
from games.online.banners import Banner, Button, answer
from games.tables import availability
from games.tables.state.snapshots import Snapshot

BETWEEN_RINGS = timedelta(minutes=5)  # for someone in the queue, however many come and go


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    if not (holders := set(Ticket.objects.values_list("user", flat=True))):
        return
    told, offered = set(), set()
    for made, table in seat_offers.open_offers(user_ids):
        offered.add(made.user_id)
        for user_id in {seat.user_id for seat in (*table.people, *table.reserved)}:
            if user_id and user_id in user_ids:
                told.add(user_id)
                yield user_id, (_offered if user_id == made.user_id else _kept)(made, table)
    for user_id, table in seat_offers.awaited(holders.intersection(user_ids) - offered):
        yield user_id, _kept_for_you(table)
    yield from _who_waits(set(user_ids) - told, holders)


def tell_players(game: Game) -> None:
    """For the end of a game, when its players are about to choose the next."""
    if Ticket.objects.exists():
        banners.notify(filter(None, game.results.values_list("user", flat=True)))


def _who_waits(user_ids: set[int], holders: set[int]) -> Iterator[tuple[int, Banner]]:
    """To those who wait alone, have asked to be told, or have just finished a game."""
    looking = {each.user_id: each for each in lookouts.current().filter(user__in=user_ids)}
    results = waiting.just_played().filter(user__in=user_ids | holders).order_by("finished_at")
    played = dict(results.values_list("user", "game"))
    readers = user_ids & (holders | looking.keys() | played.keys())
    if not any(holders - {pk} for pk in readers):
        return
    listed, now = waiting_list.read(), timezone.now()
    own = defaultdict(list)
    for waiter in listed.waiters:
        own[waiter.user_id].append(waiter)
    groups = grouping.groups(listed.waiters, listed.apart)
    readers -= {pk for group in groups if group.starts_at for pk in group.user_ids}
    readers -= holders - own.keys()
    readers -= availability.engagements(readers - holders).keys() | tickets.kept_out(readers)
    for pk, guest in User.objects.filter(pk__in=readers).values_list("pk", "is_guest"):
        lookout = looking.get(pk)
        wishes = [each.rated_only for each in own[pk]] or [bool(lookout and lookout.rated_only)]
        offer = best_offer(Reader(pk, guest, all(wishes)), listed.waiters, listed.apart)
        if offer is None:
            continue
        text, join, came = _words(listed, offer), _join(offer), offer.group.members[0].since
        # A banner rings once for each id, so these ring once in each span of time.
        if own[pk]:
            name = f"queue-other-{came.timestamp() // BETWEEN_RINGS.total_seconds():.0f}"
            yield pk, Banner(name, text, [join], rings=True)
        elif lookout:
            span = max(0, (came - lookout.since) // lookouts.BETWEEN_RINGS)
            stop = answer(_("Stop telling me"), reverse("queue-lookout"), tell="no")
            name = f"queue-came-{lookout.since.timestamp():.0f}-{span}"
            yield pk, Banner(name, text, [join, stop], rings=True)
        # On a busy site somebody is always waiting, but only for a moment.
        elif came < now - grouping.TIME_TO_GATHER or any(
            played.get(other) == played[pk] for other in offer.group.user_ids
        ):
            yield pk, Banner(f"queue-next-{played[pk]}", text, [join], is_news=True)


def _words(listed: WaitingList, offer: Offer) -> str:
    names, count = listed.who(offer.group), len(offer.group.members)
    if not names:
        text = _("Someone is waiting for a game of %(game)s.")
    else:
        text = ngettext(
            "%(names)s is waiting for a game of %(game)s.",
            "%(names)s are waiting for a game of %(game)s.",
            count,
        )
    return text % {"names": names, "game": translated(VARIANTS[offer.group.variant].title)}


def _join(offer: Offer) -> Button:
    label = _("Join a friendly game") if offer.friendly else _("Join")
    fields = {"variant": offer.group.variant, "friendly": "yes" if offer.friendly else ""}
    return Button(label, reverse("queue"), post=True, primary=True, fields=fields)


def _offered(made: SeatOffer, table: Snapshot) -> Banner:
    banner = _kept_for_you(table)
    buttons = [*banner.buttons, answer(_("Not now"), reverse("queue-seat"), table=table.id)]
    return replace(banner, buttons=buttons, until=made.made_at + TIME_TO_APPEAR)


def _kept_for_you(table: Snapshot) -> Banner:
    if table.rated and all(each.kind != "guest" for each in table.reserved):
        text = _("A rated game of %(game)s is about to start, and has a seat for you.")
    else:
        text = _("A friendly game of %(game)s is about to start, and has a seat for you.")
    return Banner(
        f"queue-seat-{table.id}",
        text % {"game": translated(table.rules.variant.title)},
        [Button(_("Take your seat"), reverse("table", args=[table.id]), post=True, primary=True)],
        rings=True,
        table=table.id,
        data={"asks_first": True},
    )


def _kept(made: SeatOffer, table: Snapshot) -> Banner:
    kept = table.seat_kept_for(made.user_id)
    assert kept is not None
    if kept.kind == "guest" and table.rated:
        text = _(
            "%(name)s has been waiting, so the rematch has a seat for them. "
            "With a guest, it will not be rated."
        )
    else:
        text = _("%(name)s has been waiting, so the rematch has a seat for them.")
    return Banner(
        f"queue-kept-{table.id}",
        text % {"name": translated(kept.name)},
        [answer(_("Play without them"), reverse("queue-seat"), table=table.id)],
        until=made.made_at + TIME_TO_APPEAR,
        is_news=True,
    )
