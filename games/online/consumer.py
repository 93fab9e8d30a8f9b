"""/ws/me/: a person's own socket, which every page opens. docs/socket.md has its messages."""

import asyncio
import secrets
import time
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import orjson
from django.utils import translation

from accounts.credentials import ban_behind_cookie
from games.common.refusals import Refusal
from games.live import database, guards, notices
from games.live.hub import Listener, check_access, hub
from games.live.sockets import HubConsumer, by_user, heartbeat_seconds
from games.models import Seat
from games.online import banners, looks, sightings

GROUP = "own"  # It is told nothing. `OwnSockets` listens for all of its sockets.
LONGEST_PAUSE = 1.0
SHORTEST_PAUSE = 0.1  # So that a crowd arriving is dealt with in a few batches.
RENEWAL_SECONDS = sightings.LEASE.total_seconds() / 3
AT_A_TIME = 100  # Few, so that moves never wait long for the database thread.


class Calls(NamedTuple):
    calls: Sequence[dict[str, Any]] = ()
    your_turn: Sequence[str] = ()  # the ids of games by days, the most urgent first


class OwnConsumer(HubConsumer):
    """It never uses the database itself: `OwnSockets` does, for many sockets at once."""

    user_id = 0
    shown: Calls | None = None
    shows_banners = True
    _look: looks.Report | None = None  # the last that its page sent, while that is in view

    async def admit(self, headers: dict[str, str]) -> None:
        if self.credential is None:
            raise guards.signed_out(await database.call(ban_behind_cookie, headers))
        self.user_id = self.credential.user_id
        self._connection = secrets.token_hex(12)
        query = parse_qsl(self.scope.get("query_string", b"").decode("latin1"))
        self.shows_banners = ("banners", "no") not in query
        self.listen(GROUP, headers)
        if not self.closed:
            own_sockets.add(self)

    def stop_listening(self) -> None:
        super().stop_listening()
        own_sockets.remove(self)
        if self._look:
            looks.keep(looks.cut_short(self._look))
            self._look = None

    async def show(self, current: Calls) -> None:
        if current != self.shown:
            self.shown = current
            now = round(time.time() * 1000)
            await self.send_message({"type": "calls", **current._asdict(), "now": now})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.allowance.spend():
            self._note_look(text_data or "")
            await self.send_message({"type": "heartbeat"})
        else:
            await self.turn_away(Refusal(*guards.TOO_FAST))

    def _note_look(self, text: str) -> None:
        try:
            message = orjson.loads(text)
        except orjson.JSONDecodeError:
            return
        match message:
            case {"type": "looking", "page": str(page)} if not self.closed:
                self._look = looks.report(self._connection, self.user_id, page, goes_on=True)
                looks.keep(self._look)
            case {"type": "looking", "page": None} if self._look:
                page, self._look = self._look.page, None
                looks.keep(looks.report(self._connection, self.user_id, page, goes_on=False))


class OwnSockets(Listener):
    """Records who has a socket in this process, and keeps each person's banners up to date.

    Each pass looks only at the sockets that are due, however many are open.
    """

    def __init__(self) -> None:
        self._wanted = asyncio.Event()
        self._beaten_at: OrderedDict[OwnConsumer, float] = OrderedDict()  # the earliest first
        self._stale: set[OwnConsumer] = set()
        self._showing: set[OwnConsumer] = set()
        self._recorded: set[int] = set()
        self._renewed_at = self._looked_at = 0.0

    def add(self, socket: OwnConsumer) -> None:
        self._beaten_at[socket] = time.monotonic()
        self._stale.add(socket)
        self._wanted.set()

    def remove(self, socket: OwnConsumer) -> None:
        self._beaten_at.pop(socket, None)
        self._stale.discard(socket)
        self._showing.discard(socket)

    async def hear(self, notice: notices.Notice) -> None:
        theirs = (socket for user_id in notice["users"] for socket in by_user.get(user_id, ()))
        self._stale.update(socket for socket in theirs if isinstance(socket, OwnConsumer))
        if self._stale:
            self._wanted.set()

    async def run_once(self) -> None:
        if banners.GROUP not in hub.groups:
            hub.join(banners.GROUP, self)
        self._wanted.clear()
        await self._record()
        await self._update_sockets()
        await asyncio.sleep(SHORTEST_PAUSE)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_PAUSE - SHORTEST_PAUSE):
                await self._wanted.wait()

    async def _record(self) -> None:
        here = {user_id for user_id, theirs in by_user.items() if any(map(_sees_banners, theirs))}
        if gone := self._recorded - here:
            await database.call(sightings.record_sockets, (), gone)
            self._recorded -= gone
        renewing = time.monotonic() - self._renewed_at >= RENEWAL_SECONDS
        due = sorted(here if renewing else here - self._recorded)
        for start in range(0, len(due), sightings.AT_A_TIME):
            batch = due[start : start + sightings.AT_A_TIME]
            await database.call(sightings.record_sockets, batch, ())
        self._recorded = here
        if renewing:
            self._renewed_at = time.monotonic()

    async def _update_sockets(self) -> None:
        now, due, beating = time.monotonic(), set(self._stale), set[OwnConsumer]()
        # Once a second, look again at any banner on show, since it may change with nothing stored.
        if now - self._looked_at >= LONGEST_PAUSE:
            self._looked_at, since = now, now - heartbeat_seconds()
            beating.update(takewhile(lambda s: self._beaten_at[s] <= since, self._beaten_at))
            due |= beating | self._showing
        by_language = defaultdict(list)
        for socket in due:
            by_language[socket.language].append(socket)
        for language, sockets in by_language.items():
            for start in range(0, len(sockets), AT_A_TIME):
                batch = sockets[start : start + AT_A_TIME]
                await self._beat([socket for socket in batch if socket in beating])
                await self._show_banners(batch, language)

    async def _beat(self, sockets: Sequence[OwnConsumer]) -> None:
        await check_access(sockets)
        for socket in sockets:
            if self._beaten_at.pop(socket, None) is not None:
                self._beaten_at[socket] = time.monotonic()
                await socket.send_message({"type": "heartbeat"})

    async def _show_banners(self, sockets: Sequence[OwnConsumer], language: str) -> None:
        self._stale.difference_update(sockets)
        found = await database.call(calls_in, language, {socket.user_id for socket in sockets})
        self._showing.difference_update(sockets)
        self._showing.update(s for s in sockets if found[s.user_id].calls and not s.closed)
        for socket in sockets:
            await socket.show(found[socket.user_id])


def _sees_banners(socket: HubConsumer) -> bool:
    """A program asks for its own, so any socket of its counts. The children's page shows none."""
    if isinstance(socket, OwnConsumer):
        return socket.shows_banners
    return bool(socket.credential and socket.credential.token_id)


def calls_in(language: str, user_ids: Collection[int]) -> dict[int, Calls]:
    with translation.override(language):
        found = banners.banners_for(user_ids)
    turns = defaultdict(list)
    awaited = Seat.awaited(user_ids).filter(table__by_days=True)
    for user_id, table_id in awaited.values_list("user", "table"):
        turns[user_id].append(table_id)
    return {
        pk: Calls([banner.as_json() for banner in found.get(pk, ())], turns[pk]) for pk in user_ids
    }


own_sockets = OwnSockets()
