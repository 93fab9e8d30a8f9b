"""/ws/me/: a person's own socket, which every page opens. docs/socket.md has its messages."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from django.utils import translation

from games.common.refusals import Refusal
from games.live import database, guards, notices
from games.live.hub import check_access, hub
from games.live.sockets import HubConsumer, heartbeat_seconds
from games.online import calls, sightings

LONGEST_PAUSE = 1.0
SHORTEST_PAUSE = 0.1  # So that a crowd arriving is dealt with in a few batches.
RENEWAL_SECONDS = sightings.LEASE.total_seconds() / 3
AT_A_TIME = 100  # Few, so that moves never wait long for the database thread.


class OwnConsumer(HubConsumer):
    """It never uses the database itself: the switchboard does, for many sockets at once."""

    user_id = 0
    shown: list[dict[str, Any]] | None = None
    stale = True
    beat_at = 0.0

    async def admit(self, headers: dict[str, str]) -> None:
        if self.credential is None:
            raise Refusal(*guards.BAD_CREDENTIALS)
        self.user_id = self.credential.user_id
        self.beat_at = time.monotonic()
        await self.listen(calls.GROUP, headers)
        switchboard.wanted.set()

    async def hear(self, notice: notices.Notice) -> None:
        if self.user_id in notice["users"]:
            self.stale = True
            switchboard.wanted.set()

    async def show(self, current: list[dict[str, Any]]) -> None:
        if current != self.shown:
            self.shown = current
            now = round(time.time() * 1000)
            await self.send_message({"type": "calls", "calls": current, "now": now})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.allowance.spend():
            await self.send_message({"type": "heartbeat"})
        else:
            await self.turn_away(Refusal(*guards.TOO_FAST))


class Switchboard:
    """Records who has a socket in this process, and keeps each person's calls up to date."""

    def __init__(self) -> None:
        self.wanted = asyncio.Event()
        self._recorded: set[int] = set()
        self._renewed_at = self._looked_at = 0.0

    async def attend(self) -> None:
        self.wanted.clear()
        await self._record()
        await self._update_sockets()
        await asyncio.sleep(SHORTEST_PAUSE)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_PAUSE - SHORTEST_PAUSE):
                await self.wanted.wait()

    async def _record(self) -> None:
        """A socket of any kind counts, so a program at a table needs no second one."""
        listeners = itertools.chain.from_iterable(hub.groups.values())
        here = {each.credential.user_id for each in listeners if each.credential}
        if gone := self._recorded - here:
            await database.call(sightings.record_sockets, (), gone)
            self._recorded -= gone
        renewing = time.monotonic() - self._renewed_at >= RENEWAL_SECONDS
        due = sorted(here if renewing else here - self._recorded)
        for start in range(0, len(due), AT_A_TIME):
            await database.call(sightings.record_sockets, due[start : start + AT_A_TIME], ())
        self._recorded = here
        if renewing:
            self._renewed_at = time.monotonic()

    async def _update_sockets(self) -> None:
        now = time.monotonic()
        sockets = [s for s in hub.groups.get(calls.GROUP, ()) if isinstance(s, OwnConsumer)]
        # Once a second, look again at any call on show, since it may change with nothing stored.
        routine = now - self._looked_at >= LONGEST_PAUSE
        beating = {s for s in sockets if routine and now - s.beat_at >= heartbeat_seconds()}
        if routine:
            self._looked_at = now
        by_language = defaultdict(list)
        for socket in sockets:
            if socket.stale or socket in beating or (routine and socket.shown):
                by_language[socket.language].append(socket)
        for language, due in by_language.items():
            for start in range(0, len(due), AT_A_TIME):
                batch = due[start : start + AT_A_TIME]
                await _beat([socket for socket in batch if socket in beating])
                await _show_calls(batch, language)


async def _beat(sockets: Sequence[OwnConsumer]) -> None:
    await check_access(sockets)
    for socket in sockets:
        socket.beat_at = time.monotonic()
        await socket.send_message({"type": "heartbeat"})


async def _show_calls(sockets: Sequence[OwnConsumer], language: str) -> None:
    for socket in sockets:
        socket.stale = False
    found = await database.call(_calls_in, language, {socket.user_id for socket in sockets})
    for socket in sockets:
        await socket.show(found.get(socket.user_id, []))


def _calls_in(language: str, user_ids: Collection[int]) -> dict[int, list[dict[str, Any]]]:
    with translation.override(language):
        found = calls.calls_for(user_ids)
    return {user_id: [call.as_json() for call in theirs] for user_id, theirs in found.items()}


switchboard = Switchboard()
