"""What the queue says to those in it, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.wording import translated
from games.engine import VARIANTS
from games.matchmaking import waiting, warm_ups
from games.matchmaking.no_shows import TIME_TO_APPEAR
from games.online.banners import Banner, Button, answer
from games.tables import availability
from games.tables.availability import Doing, Engagement


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    places = waiting.places(user_ids)
    engaged = availability.engagements([pk for pk, place in places.items() if not place.groups])
    with_bots = warm_ups.warming_up(list(places))
    for user_id, place in places.items():
        if place.table_id:
            yield user_id, _table_is_ready(place)
        elif place.called_off:
            yield user_id, _still_there(place)
        elif user_id in engaged:
            yield user_id, _on_hold(place, engaged[user_id][0])
        else:
            yield user_id, _still_waiting(place, offer_bots=user_id not in with_bots)


def _table_is_ready(place: waiting.Place) -> Banner:
    assert place.called_at is not None
    return Banner(
        id=f"queue-{place.table_id}",
        text=_("Your game of %(game)s is ready!") % {"game": _title(place.table_variant)},
        buttons=[
            Button(_("Take your seat"), reverse("table", args=[place.table_id]), primary=True),
            answer(_("Not now"), reverse("queue-leave")),
        ],
        rings=True,
        until=place.called_at + TIME_TO_APPEAR,
        table=place.table_id,
    )


def _still_there(place: waiting.Place) -> Banner:
    assert place.called_at is not None
    keep = answer(_("Keep my place"), reverse("queue"), primary=True, variant=place.variants[0])
    return Banner(
        id=f"queue-missed-{place.called_at.timestamp():.0f}",
        text=_("That game was called off before you came. Are you still there?"),
        buttons=[keep, _stop_waiting()],
        rings=True,
        until=place.called_at + TIME_TO_APPEAR,
        data={"variants": place.variants},
    )


def _on_hold(place: waiting.Place, engagement: Engagement) -> Banner:
    page = "table"
    if engagement.doing == Doing.AT_A_CLUB_NIGHT:
        page, text = "night", _("You keep your place in the queue until you leave your club night.")
    elif engagement.doing in (Doing.CALLED, Doing.GATHERING):
        text = _("You keep your place in the queue while you wait at your table.")
    else:
        text = _("You keep your place in the queue while you finish your game.")
    buttons = [Button(_("Go back to it"), reverse(page, args=[engagement.place])), _stop_waiting()]
    return Banner("queue", text, buttons, data={"variants": place.variants})


def _stop_waiting() -> Button:
    return answer(_("Stop waiting"), reverse("queue-leave"), uncalled="yes")


def _still_waiting(place: waiting.Place, offer_bots: bool) -> Banner:
    buttons = [_stop_waiting()]
    if group := place.next_group:
        text = ngettext(
            "%(count)s person is in for %(game)s. Bots will fill any seats left.",
            "%(count)s people are in for %(game)s. Bots will fill any seats left.",
            len(group.members),
        ) % {"count": len(group.members), "game": _title(group.variant)}
    else:
        first = place.variants[0]
        if len(place.variants) > 1:
            text = _("Nobody else is waiting for your games yet. We will call you.")
        else:
            text = _("Nobody else is waiting for %(game)s yet. We will call you.")
            text %= {"game": _title(first)}
        if offer_bots:
            label, fields = _("Play bots meanwhile"), {"variant": first, "warm_up": "yes"}
            buttons.insert(0, Button(label, reverse("quick-play"), post=True, fields=fields))
    until = group.starts_at if group else None
    return Banner("queue", text, buttons, until=until, data={"variants": place.variants})


def _title(variant: str) -> str:
    return translated(VARIANTS[variant].title)
