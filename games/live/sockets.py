"""What all of the site's sockets have in common."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from accounts.bans import ban_of_id
from accounts.credentials import Credential, identify_all
from accounts.tokens import BadToken
from games.common import metrics
from games.common.refusals import OVERLOADED, UNAVAILABLE, Refusal
from games.common.wording import language_asked_for
from games.live import background, database, guards
from games.live.batches import Batcher
from games.live.hub import hub
from games.live.notices import Notice, to_text


def _identify(requests: Sequence[Mapping[str, str]]) -> list[Credential | Refusal | None]:
    found = identify_all(requests)
    return [guards.bad_token(each) if isinstance(each, BadToken) else each for each in found]


_by_owner = guards.SocketCounts()
_open: set["HubConsumer"] = set()
_sign_ins: Batcher[Mapping[str, str], Credential | None] = Batcher(
    "sign-ins", _identify, size=32, room=guards.MAX_SOCKETS
)
by_user: dict[int, set["HubConsumer"]] = {}  # those that have been let in
number_open = _open.__len__
metrics.watch(metrics.SOCKETS, number_open)


class HubConsumer(AsyncWebsocketConsumer):
    """A socket that listens to one group of the hub, and tidies up even after an exception."""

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
        self.scope, self.base_send = scope, send
        _open.add(self)
        try:
            await receive()  # That it wants to connect.
            message = await self._connect_unless_gone(receive)
            while message["type"] == "websocket.receive":
                await self.websocket_receive(message)
                message = await receive()
        finally:
            _open.remove(self)
            self.stop_listening()

    async def _connect_unless_gone(self, receive: Callable[[], Awaitable[Any]]) -> Any:
        """Returns the first message. If that says the caller has left, their place is given up."""
        connecting = asyncio.create_task(self.connect())
        try:
            message = await receive()
            if message["type"] == "websocket.receive":
                await connecting
            return message
        finally:
            connecting.cancel()

    async def connect(self) -> None:
        await self.accept()  # A browser is told nothing about a refused handshake.
        try:
            headers = guards.headers_of(self.scope)
            guards.check_origin(headers)
            if len(_open) > guards.MAX_SOCKETS:
                raise Refusal(*OVERLOADED)
            await self.enter(headers)
        except Refusal as refusal:
            await self.turn_away(refusal)
        except Exception as error:
            background.log_failure("Opening a socket", error)
            await self.turn_away(Refusal(*UNAVAILABLE))
        if self.credential and not self.closed:
            by_user.setdefault(self.credential.user_id, set()).add(self)

    async def enter(self, headers: dict[str, str]) -> None:
        self.credential = await _sign_ins.submit(headers)
        await self.admit(headers)

    async def admit(self, headers: dict[str, str]) -> None:
        raise NotImplementedError

    async def hear(self, notice: Notice) -> None:
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.allowance.spend():
            await self.turn_away(Refusal(*guards.TOO_FAST))

    def listen(self, group: str, headers: dict[str, str]) -> None:
        self.count(headers)
        self.group = group
        hub.join(group, self)

    def count(self, headers: dict[str, str]) -> None:
        """Refuses one socket too many, of an account or else of an address."""
        owner = self.credential and f"user {self.credential.user_id}"
        owner = owner or guards.address_of(self.scope, headers)
        _by_owner.take(owner)
        self._counted_owner = owner

    def stop_listening(self) -> None:
        self.closed = True
        hub.leave(self.group, self)
        if self.credential and (theirs := by_user.get(self.credential.user_id)):
            theirs.discard(self)
            if not theirs:
                del by_user[self.credential.user_id]
        if self._counted_owner:
            _by_owner.give_back(self._counted_owner)
            self._counted_owner = None

    async def send_text(self, text: str) -> None:
        if not self.closed:
            message: Any = {"type": "websocket.send", "text": text}
            await self.base_send(message)

    async def send_message(self, message: dict[str, Any]) -> None:
        await self.send_text(to_text(message))

    async def send_refusal(self, refusal: Refusal, **extra: object) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        with translation.override(self.language):
            error = {"type": "error", "code": refusal.code, "detail": refusal.detail}
        await self.send_message(error | extra)

    async def turn_away(self, refusal: Refusal) -> None:
        if not self.closed:
            await self.send_refusal(refusal)
            self.stop_listening()
            await self.close(4000 + refusal.status)

    async def lose_access(self) -> None:
        assert self.credential
        ban = await database.call(ban_of_id, self.credential.user_id)
        await self.turn_away(guards.signed_out(ban))


def heartbeat_seconds() -> float:
    return float(getattr(settings, "FISH_HEARTBEAT_SECONDS", 10))
