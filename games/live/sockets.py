"""What all of the site's sockets have in common."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from accounts.credentials import BadToken, Credential, identify
from games.common.refusals import UNAVAILABLE, Refusal
from games.common.wording import language_asked_for
from games.live import background, database, guards
from games.live.hub import hub
from games.live.notices import TABLE, Notice, to_text

_by_owner = guards.SocketCounts()


class HubConsumer(AsyncWebsocketConsumer):
    """A socket that listens to one group of the hub, and always tidies up after itself."""

    channel_layer_alias = ""  # The hub has the process's one channel.
    credential: Credential | None = None
    group = ""
    language = ""
    closed = False
    _counted_owner: str | None = None

    async def __call__(
        self,
        scope: Any,
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
    ) -> None:
        self.language = language_asked_for(scope.get("query_string", b"").decode("latin1"))
        self.allowance = guards.Allowance()
        self._server_send = send
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` after an exception or a cancellation.
            self.stop_listening()

    async def dispatch(self, message: Any) -> None:
        # Channels would first wait for its database thread, for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()  # A browser is told nothing about a refused handshake.
        try:
            headers = guards.headers_of(self.scope)
            guards.check_origin(headers)
            self.credential = await database.call(identify, headers)
            await self.admit(headers)
        except BadToken:
            await self.turn_away(Refusal(*guards.BAD_TOKEN))
        except Refusal as refusal:
            await self.turn_away(refusal)
        except Exception as error:
            background.log_failure("Opening a socket", error)
            await self.turn_away(Refusal(*UNAVAILABLE))

    async def admit(self, headers: dict[str, str]) -> None:
        raise NotImplementedError

    async def hear(self, notice: Notice) -> None:
        raise NotImplementedError

    async def listen(self, group: str, headers: dict[str, str]) -> None:
        # At a table, presence rows count a user's sockets.
        if self.credential is None or not group.startswith(TABLE):
            owner = self.credential and f"user {self.credential.user_id}"
            owner = owner or guards.address_of(self.scope, headers)
            _by_owner.take(owner)
            self._counted_owner = owner
        self.group = group
        await hub.join(group, self)

    def stop_listening(self) -> None:
        self.closed = True
        hub.leave(self.group, self)
        if self._counted_owner:
            _by_owner.give_back(self._counted_owner)
            self._counted_owner = None

    async def send_text(self, text: str) -> None:
        if not self.closed:
            await self._server_send({"type": "websocket.send", "text": text})

    async def send_message(self, message: dict[str, Any]) -> None:
        await self.send_text(to_text(message))

    async def send_refusal(self, refusal: Refusal, **extra: object) -> None:
        with translation.override(self.language):
            error = {"type": "error", "code": refusal.code, "detail": refusal.detail}
        await self.send_message(error | extra)

    async def turn_away(self, refusal: Refusal) -> None:
        if not self.closed:
            await self.send_refusal(refusal)
            self.stop_listening()
            await self.close(4000 + refusal.status)

    async def lose_access(self) -> None:
        await self.turn_away(Refusal(*guards.BAD_CREDENTIALS))


def heartbeat_seconds() -> float:
    return float(getattr(settings, "FISH_HEARTBEAT_SECONDS", 10))
