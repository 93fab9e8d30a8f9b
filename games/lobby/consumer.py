"""/ws/lobby/: says when the list of public tables is worth fetching again."""

import asyncio
import time
from typing import cast

from django.core.cache import cache

from games.live import notices
from games.live.hub import hub
from games.live.sockets import HubConsumer, heartbeat_seconds

# Each message sets off a fetch. With more viewers than this, each hears less often.
VIEWERS_A_SECOND = 15
CROWD = 5
_MARK = "lobby-changed"
_changes = 0


class LobbyConsumer(HubConsumer):
    _changed = False
    _beat_at = 0.0

    async def admit(self, headers: dict[str, str]) -> None:
        self._beat_at = time.monotonic()
        self.listen(notices.LOBBY, headers)

    async def hear(self, notice: notices.Notice) -> None:
        global _changes
        self._changed = True
        _changes += 1

    async def tick(self) -> None:
        if self._changed:
            self._changed = False
            await self.send_message({"type": "changed"})
        if time.monotonic() - self._beat_at >= heartbeat_seconds():
            self._beat_at = max(self._beat_at + heartbeat_seconds(), time.monotonic() - 1)
            await self.send_message({"type": "heartbeat"})


def last_change() -> int | None:
    """A number that differs after every change to the lists, while a crowd is watching them."""
    return cast(int | None, cache.get(_MARK))


async def visit_lobby() -> None:
    """Visit every viewer once, one after another, within a heartbeat's interval."""
    viewers = [s for s in hub.groups.get(notices.LOBBY, ()) if isinstance(s, LobbyConsumer)]
    began, marked = time.monotonic(), None
    seconds = max(1, min(len(viewers) / VIEWERS_A_SECOND, heartbeat_seconds()))
    for number, viewer in enumerate(viewers):
        await asyncio.sleep(began + seconds * number / len(viewers) - time.monotonic())
        while marked != _changes:  # The pages process must know before the viewer asks it.
            marked, mark = _changes, time.time_ns() if len(viewers) >= CROWD else None
            await asyncio.to_thread(cache.set, _MARK, mark, 2 * seconds)
        await viewer.tick()
    await asyncio.sleep(began + seconds - time.monotonic())
