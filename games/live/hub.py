"""This process's sockets, by group, and the delivery of notices to them.

A notice from this process goes straight to its sockets, and through the relay to other processes.
So one process needs no channel layer, and a move costs the layer one notice, not one a socket.
With a channel each, the layer would scan them all for each message, and drop some in silence.
"""

import asyncio
from collections.abc import Iterable
from typing import Protocol

from django.conf import settings

from accounts.credentials import Credential, revoked
from games.live import background, database, notices
from games.live.notices import Notice
from games.live.relay import Relay


class Listener(Protocol):
    credential: Credential | None = None
    language: str = ""

    async def hear(self, notice: Notice) -> None: ...

    async def lose_access(self) -> None:
        return  # One with no credential has none to lose.


class Hub:
    def __init__(self) -> None:
        self.groups: dict[str, set[Listener]] = {}
        self.bot_is_due = asyncio.Event()
        self._relay: Relay | None = None

    def start(self) -> None:
        outbox: asyncio.Queue[Notice] = asyncio.Queue()

        async def pass_on_notices() -> None:
            while True:
                notice = await outbox.get()
                if self._relay and not notice.get("unrelayed"):
                    self._relay.send(notice)
                await self._deliver(notice)

        loop = asyncio.get_running_loop()
        notices.set_outlet(lambda notice: loop.call_soon_threadsafe(outbox.put_nowait, notice))
        background.repeat(pass_on_notices, 0)
        if settings.REDIS_URL:
            self._relay = Relay(self._deliver)
        else:
            notices.set_languages_read(self._languages_read)

    def _languages_read(self, group: str) -> set[str]:
        """Any thread may ask, so it reads a copy."""
        return {listener.language for listener in tuple(self.groups.get(group, ()))}

    def join(self, group: str, listener: Listener) -> None:
        self.groups.setdefault(group, set()).add(listener)

    def leave(self, group: str, listener: Listener) -> None:
        members = self.groups.get(group, set())
        members.discard(listener)
        if not members:
            self.groups.pop(group, None)

    async def _deliver(self, notice: Notice) -> None:
        if notice["group"] == notices.ACCESS:
            everyone = (listener for members in self.groups.values() for listener in members)
            user_id = notice["user_id"]
            theirs = [s for s in everyone if s.credential and s.credential.user_id == user_id]
            background.spawn(check_access(theirs))
            return
        if notice.get("due"):
            self.bot_is_due.set()
        for listener in tuple(self.groups.get(notice["group"], ())):
            try:
                await listener.hear(notice)
            except Exception as error:  # One broken socket must not silence the rest.
                background.log_failure("Sending to a socket", error)


async def check_access(listeners: Iterable[Listener]) -> None:
    """Close the sockets whose user has logged out, lost the token, or been banned."""
    signed_in = [(each, each.credential) for each in listeners if each.credential]
    if signed_in:
        lost = await database.call(revoked, [credential for _, credential in signed_in])
        for listener, credential in signed_in:
            if credential in lost:
                await listener.lose_access()


hub = Hub()
