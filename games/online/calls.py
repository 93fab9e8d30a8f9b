"""Calls: the banners that follow a person from page to page.

None is stored. Each feature works out its own from its rows, whenever asked, so a call outlives a
lost message, a change of page and a restart, and goes when its reason does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils.module_loading import import_string

from games.live import notices

GROUP = "calls"

# Each takes some users' ids, and yields (user id, `Call`) in the active language. It is asked about
# many users at once, so it must not query for each. Named, since the features import this module.
SOURCES = (
    "games.clubs.calling.calls_to_seats",
    "games.matchmaking.calls.calls_for",
    "games.friends.calls.calls_for",
    "games.moderation.calls.calls_for",
)


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    url: str
    post: bool = False  # as a form with `fields` and `next`, the page that it is on
    primary: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Call:
    id: str  # It rings, and sends anyone anywhere, once for each id.
    text: str
    buttons: Sequence[Button] = ()
    rings: bool = False
    until: datetime | None = None  # counted down
    table: str | None = None  # It is not shown at this table. A page that awaits it goes there.
    sends: bool = False  # Any page that is in view goes to `table`, unless it is a game in play.
    data: Mapping[str, object] = field(default_factory=dict)  # for the feature's own script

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
        }


def notify(user_ids: Iterable[int]) -> None:
    """Say, on commit, that these users' calls have changed. Without it they hear within 10 s."""
    notices.publish("calls.changed", GROUP, users=list(user_ids))


def calls_for(user_ids: Collection[int]) -> dict[int, list[Call]]:
    found = defaultdict(list)
    for source in SOURCES:
        for user_id, call in import_string(source)(user_ids):
            found[user_id].append(call)
    return dict(found)
