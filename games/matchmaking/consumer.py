"""/ws/online/: the counts of `GET online/`, and the list of who waits, whenever they change."""

import asyncio
import time
from collections.abc import Collection

from django.utils import translation

from accounts.models import User
from games.live import database, notices
from games.live.hub import hub
from games.live.sockets import HubConsumer, heartbeat_seconds
from games.matchmaking import company, counts, waiting_list
from games.matchmaking.company import Company
from games.matchmaking.offers import Reader
from games.matchmaking.waiting_list import WaitingList

GROUP = "online"


class CountsConsumer(HubConsumer):
    reader: Reader | None = None  # looked up when somebody first waits
    _sent, _sent_at = "", 0.0

    async def admit(self, headers: dict[str, str]) -> None:
        if self.credential is None:
            self.reader = waiting_list.reader_of(None)
        self.listen(GROUP, headers)

    async def tell(self, text: str) -> None:
        """Saying it again serves as the heartbeat."""
        if text != self._sent or time.monotonic() - self._sent_at >= heartbeat_seconds():
            self._sent, self._sent_at = text, time.monotonic()
            await self.send_text(text)
            await asyncio.sleep(0)  # A move does not wait for the whole crowd.


async def tell_counts() -> None:
    """One text serves all who read a language, apart from those who wait or have a block."""
    sockets = [each for each in hub.groups.get(GROUP, ()) if isinstance(each, CountsConsumer)]
    if not sockets:
        return
    unknown = {s.credential.user_id for s in sockets if s.credential and not s.reader}
    online, here, listed, readers = await database.call(_read, unknown)
    texts: dict[tuple[str, Reader, int], str] = {}
    for socket in sockets:
        if socket.credential and not socket.reader:
            socket.reader = readers.get(socket.credential.user_id)
        reader = listed.simplest(socket.reader or Reader())
        others = here.count_for(socket.credential.user_id if socket.credential else None)
        if (key := (socket.language, reader, others)) not in texts:
            with translation.override(socket.language):
                own = {"others": others, "waiting": listed.shown_to(reader)}
            texts[key] = notices.to_text({"type": "online", **online, **own})
        await socket.tell(texts[key])


def _read(
    user_ids: Collection[int],
) -> tuple[counts.Online, Company, WaitingList, dict[int, Reader]]:
    listed = waiting_list.current()
    users = User.objects.filter(pk__in=user_ids if listed.waiters else ())
    readers = {pk: Reader(pk, guest) for pk, guest in users.values_list("pk", "is_guest")}
    return counts.online(), company.current(), listed, readers
