"""/ws/lobby/: says when the list of public tables is worth fetching again."""

from games.live import guards
from games.live.sockets import HubConsumer
from games.services import announcing
from games.services.errors import Refusal


class LobbyConsumer(HubConsumer):
    _changed = False

    async def admit(self, headers: dict[str, str]) -> None:
        await self.listen(announcing.LOBBY, headers)

    async def hear(self, notice: announcing.Notice) -> None:
        self._changed = True

    async def tick(self, heartbeat: bool) -> None:
        if self._changed:
            self._changed = False
            await self.send_message({"type": "changed"})
        if heartbeat:
            await self.send_text(announcing.to_text({"type": "heartbeat"}))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.allowance.spend():
            await self.turn_away(Refusal(*guards.TOO_FAST))
