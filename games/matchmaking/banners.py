"""What the queue says to those in it, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.wording import translated
from games.engine import VARIANTS
from games.matchmaking import lookouts, waiting, warm_ups
from games.matchmaking.grouping import Group
from games.matchmaking.no_shows import TIME_TO_APPEAR
from games.online.banners import Banner, Button, answer
from games.tables import availability
from games.tables.availability import Doing, Engagement


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    places = waiting.places(user_ids)
    engaged = availability.engagements([pk for pk, place in places.items() if not place.groups])
    with_bots = warm_ups.warming_up(list(places))
    looking = set(lookouts.current().filter(user__in=list(places)).values_list("user", flat=True))
    for user_id, place in places.items():
        if place.table_id:
            yield user_id, _table_is_ready(place)
        elif place.called_off:
            yield user_id, _still_there(place)
        elif user_id in engaged:
            yield user_id, _on_hold(place, engaged[user_id][0])
        elif group := place.next_group:
            yield user_id, _gathering(place, group, warming_up=user_id in with_bots)
        else:
            banner = _alone(place, warming_up=user_id in with_bots, looking_out=user_id in looking)
            yield user_id, banner


def _table_is_ready(place: waiting.Place) -> Banner:
    assert place.called_at is not None
    if place.surprised:
        text = _("A guest has joined, so your game of %(game)s is friendly. It is ready!")
    elif place.table_rated:
        text = _("Your game of %(game)s is ready!")
    else:
        text = _("Your friendly game of %(game)s is ready!")
    return Banner(
        id=f"queue-{place.table_id}",
        text=text % {"game": _title(place.table_variant)},
        buttons=[
            Button(_("Take your seat"), reverse("table", args=[place.table_id]), primary=True),
            *([] if place.table_rated or place.guest else [_rated_only()]),
            answer(_("Not now"), reverse("queue-leave")),
        ],
        data={"asks_first": True} if place.surprised or place.capped else {},
        rings=True,
        until=place.called_at + TIME_TO_APPEAR,
        table=place.table_id,
    )


def _still_there(place: waiting.Place) -> Banner:
    assert place.called_at is not None
    keep = answer(_("Keep my place"), reverse("queue-keep"), primary=True)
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


def _rated_only() -> Button:
    return answer(_("Wait for a rated game"), reverse("queue-rated"), rated_only="yes")


def _gathering(place: waiting.Place, group: Group, *, warming_up: bool) -> Banner:
    buttons, count = [_stop_waiting()], len(group.members)
    if group.friendly:
        text = ngettext(
            "%(count)s person is in for a friendly game of %(game)s. "
            "Bots will fill any seats left.",
            "%(count)s people are in for a friendly game of %(game)s. "
            "Bots will fill any seats left.",
            count,
        )
        if not place.guest:
            buttons.insert(0, _rated_only())
    else:
        text = ngettext(
            "%(count)s person is in for %(game)s. Bots will fill any seats left.",
            "%(count)s people are in for %(game)s. Bots will fill any seats left.",
            count,
        )
    text %= {"count": count, "game": _title(group.variant)}
    data = {"variants": place.variants}
    return Banner("queue", text, buttons, until=group.starts_at, data=data, is_news=warming_up)


def _alone(place: waiting.Place, *, warming_up: bool, looking_out: bool) -> Banner:
    first, buttons = place.variants[0], []
    if warming_up and place.rated_only:  # The browser remembers it for longer than they may.
        text = _("A warm-up with bots, until someone comes for a rated game.")
    elif warming_up:
        text = _("A warm-up with bots, until someone comes.")
    elif place.shut_out:
        text = _("The others want a rated game, which takes an account. We will call you.")
    elif place.rated_only:
        text = _("Nobody else is waiting for a rated game yet. We will call you.")
    elif len(place.variants) > 1:
        text = _("Nobody else is waiting for your games yet. We will call you.")
    else:
        text = _("Nobody else is waiting for %(game)s yet. We will call you.")
        text %= {"game": _title(first)}
    if not warming_up:
        label, fields = _("Play bots meanwhile"), {"variant": first}
        buttons.append(Button(label, reverse("queue-warm-up"), post=True, fields=fields))
    elif not looking_out:
        label, fields = _("Tell me when somebody comes"), {"tell": "yes"}
        buttons.append(Button(label, reverse("queue-lookout"), post=True, fields=fields))
    # A table folds a mere status away, and they must know why they are playing bots.
    data = {"variants": place.variants}
    return Banner("queue", text, [*buttons, _stop_waiting()], data=data, is_news=warming_up)


def _title(variant: str) -> str:
    return translated(VARIANTS[variant].title)
