"""The banners that follow a person from page to page.

None is stored. Each feature works out its own from its rows, whenever asked, so a banner outlives a
lost message, a change of page and a restart, and goes when its reason does.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from math import inf
from typing import Any

from django.utils.translation import gettext as _

from games.live import notices

GROUP = "banners"


class Urgency(IntEnum):
    """A page shows the most urgent banner, and keeps the rest one tap away."""

    STATUS = 0  # how something that the person began is going
    NEWS = 1  # what has happened, until they dismiss it
    QUESTION = 2  # someone waits for their answer
    SEAT = 3  # a table waits for them


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    url: str
    post: bool = False  # as a form with `fields` and `next`, the page that it is on
    primary: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)
    stays: bool = False  # It leads nowhere, so the page posts it and keeps what has been typed.


def answer(label: str, url: str, *, primary: bool = False, **fields: str) -> Button:
    """A button that only changes the banner."""
    return Button(label, url, post=True, primary=primary, fields=fields, stays=True)


@dataclass(frozen=True, slots=True)
class Banner:
    id: str  # It rings, and sends anyone anywhere, once for each id.
    text: str
    buttons: Sequence[Button] = ()
    rings: bool = False
    until: datetime | None = None  # counted down
    table: str | None = None  # It is not shown at this table. A page that awaits it goes there.
    sends: bool = False  # Any page that is in view goes to `table`, unless it is a game in play.
    data: Mapping[str, object] = field(default_factory=dict)  # for the feature's own script
    is_news: bool = False

    @property
    def urgency(self) -> Urgency:
        if self.is_news:
            return Urgency.NEWS
        if self.table:
            return Urgency.SEAT
        return Urgency.QUESTION if self.rings else Urgency.STATUS

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "buttons": list(self.buttons),
            "rings": self.rings,
            "until": round(self.until.timestamp() * 1000) if self.until else None,
            "table": self.table,
            "sends": self.sends,
            "data": self.data,
            "urgency": int(self.urgency),
        }


# Each feature appends to this in its `receivers.py`. A source takes users' ids, and yields their
# banners in the active language. It is asked about many at once, so it must not query for each.
sources: list[Callable[[Collection[int]], Iterable[tuple[int, Banner]]]] = []


def news(name: str, text: str, dismiss: str, *others: Button, table: str | None = None) -> Banner:
    """It stays until the person posts to `dismiss`, whose view must remove its reason."""
    return Banner(name, text, [*others, answer(_("OK"), dismiss)], table=table, is_news=True)


def notify(user_ids: Iterable[int]) -> None:
    """Say, on commit, that these users' banners have changed. Without it they hear within 10 s."""
    notices.publish("banners.changed", GROUP, users=list(user_ids))


def banners_for(user_ids: Collection[int]) -> dict[int, list[Banner]]:
    """Each person's banners: the most urgent first, and of those the one that runs out soonest."""
    found = defaultdict(list)
    for source in sources:
        for user_id, banner in source(user_ids):
            found[user_id].append(banner)
    return {user_id: sorted(theirs, key=_rank) for user_id, theirs in found.items()}


def _rank(banner: Banner) -> tuple[int, float]:
    return -banner.urgency, banner.until.timestamp() if banner.until else inf
