"""/ws/lobby/: says when the list of public tables is worth fetching again."""

import itertools

from games.common.refusals import Refusal
from games.live import guards, notices
from games.live.hub import hub
from games.live.sockets import HubConsumer, heartbeat_seconds


class LobbyConsumer(HubConsumer):
    _changed = False

    async def admit(self, headers: dict[str, str]) -> None:
        await self.listen(notices.LOBBY, headers)

    async def hear(self, notice: notices.Notice) -> None:
        self._changed = True

    async def tick(self, heartbeat: bool) -> None:
        if self._changed:
            self._changed = False
            await self.send_message({"type": "changed"})
        if heartbeat:
            await self.send_text(notices.to_text({"type": "heartbeat"}))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.allowance.spend():
            await self.turn_away(Refusal(*guards.TOO_FAST))


_lobby_ticks = itertools.count(1)


async def visit_lobby() -> None:
    """Call once a second."""
    heartbeat = next(_lobby_ticks) % max(1, round(heartbeat_seconds())) == 0
    for socket in tuple(hub.groups.get(notices.LOBBY, ())):
        if isinstance(socket, LobbyConsumer):
            await socket.tick(heartbeat)
