"""What the queue says to those in it, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.wording import translated
from games.engine import VARIANTS
from games.matchmaking import rounds, waiting
from games.online.calls import Button, Call


def calls_for(user_ids: Collection[int]) -> Iterator[tuple[int, Call]]:
    for user_id, place in waiting.places(user_ids).items():
        yield user_id, _table_is_ready(place) if place.table_id else _still_waiting(place)


def _table_is_ready(place: waiting.Place) -> Call:
    assert place.called_at is not None
    return Call(
        id=f"queue-{place.table_id}",
        text=_("Your game of %(game)s is ready!") % {"game": _title(place.table_variant)},
        buttons=[
            Button(_("Take your seat"), reverse("table", args=[place.table_id]), primary=True),
            Button(_("Not now"), reverse("queue-leave"), post=True),
        ],
        rings=True,
        until=place.called_at + rounds.TIME_TO_APPEAR,
        table=place.table_id,
    )


def _still_waiting(place: waiting.Place) -> Call:
    buttons = [Button(_("Stop waiting"), reverse("queue-leave"), post=True)]
    if group := place.next_group:
        text = ngettext(
            "%(count)s person is in for %(game)s. Bots will fill any seats left.",
            "%(count)s people are in for %(game)s. Bots will fill any seats left.",
            len(group.members),
        ) % {"count": len(group.members), "game": _title(group.variant)}
    elif not place.groups:
        text = _("You keep your place in the queue while you finish your game.")
    else:
        first = place.variants[0]
        if len(place.variants) > 1:
            text = _("Nobody else is waiting for your games yet. We will call you.")
        else:
            text = _("Nobody else is waiting for %(game)s yet. We will call you.")
            text %= {"game": _title(first)}
        label, url = _("Play bots meanwhile"), reverse("quick-play")
        buttons.insert(0, Button(label, url, post=True, fields={"variant": first}))
    until = group.starts_at if group else None
    return Call("queue", text, buttons, until=until, data={"variants": place.variants})


def _title(variant: str) -> str:
    return translated(VARIANTS[variant].title)
