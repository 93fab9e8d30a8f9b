"""/ws/online/: the counts of `GET online/`, whenever they change."""

import time

from games.live import database, notices
from games.live.hub import hub
from games.live.sockets import HubConsumer, heartbeat_seconds
from games.matchmaking import counts

GROUP = "online"


class CountsConsumer(HubConsumer):
    _sent, _sent_at = "", 0.0

    async def admit(self, headers: dict[str, str]) -> None:
        self.listen(GROUP, headers)

    async def tell(self, text: str) -> None:
        """Saying it again serves as the heartbeat."""
        if text != self._sent or time.monotonic() - self._sent_at >= heartbeat_seconds():
            self._sent, self._sent_at = text, time.monotonic()
            await self.send_text(text)


async def tell_counts() -> None:
    if GROUP in hub.groups:
        text = notices.to_text({"type": "online", **await database.call(counts.online)})
        for socket in tuple(hub.groups.get(GROUP, ())):
            if isinstance(socket, CountsConsumer):
                await socket.tell(text)
