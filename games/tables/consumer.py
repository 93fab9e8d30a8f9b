"""/ws/tables/{id}/: docs/socket.md describes its messages."""

from contextlib import suppress
from typing import Any

import orjson
from django.conf import settings
from django.utils import translation

from games.common.refusals import NOT_SEATED, UNAVAILABLE, Refusal
from games.engine.messages import gettext as _
from games.live import background, database, guards, notices
from games.live.hub import hub
from games.live.sockets import HubConsumer
from games.tables import admission, commands
from games.tables.play import writer
from games.tables.play.playing import Move
from games.tables.presence import connections
from games.tables.state import cache
from games.tables.state.snapshots import shown_part, viewer_key
from games.tables.wire import announcing

SYNC_COST = 20  # A view costs far more than any other answer.
MAX_REF_LENGTH = 64
MESSAGE_TYPES = ("action", "sync", *commands.COMMANDS)


class TableConsumer(HubConsumer):
    table_id = ""
    _arrival: admission.Arrival | None = None
    seq = -1  # of the last view or update sent
    _device = ""
    _viewer = _viewer_here = announcing.SPECTATORS  # the account, and this device of it
    _newest_heard = -1
    _fetching_view = True  # until the first is sent

    @property
    def user_id(self) -> int | None:
        return self.credential.user_id if self.credential else None

    @property
    def connection(self) -> connections.Connection | None:
        return self._arrival.presence if self._arrival else None

    @property
    def _is_foreign(self) -> bool:
        return self.language != settings.LANGUAGE_CODE

    async def enter(self, headers: dict[str, str]) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.group = announcing.table_group(self.table_id)
        hub.join(self.group, self)  # First, so that no update falls after the view unheard.
        self._arrival = admission.Arrival(self.table_id, headers, self.language)
        self.credential, seq, view = await admission.admissions.submit(self._arrival)
        if self.credential is None:  # Presence rows count a user's sockets.
            self.count(headers)
        else:
            self._device = self.credential.device
            self._viewer = viewer_key(self.user_id)
            self._viewer_here = viewer_key(self.user_id, self._device)
            hub.bot_is_due.set()
        await self._show(seq, view)

    def stop_listening(self) -> None:
        was_open = not self.closed
        super().stop_listening()
        if was_open:
            background.spawn(self._depart())

    async def _depart(self) -> None:
        if self._arrival:
            with suppress(Refusal):  # Its lease runs out by itself.
                await admission.departures.submit(self._arrival)
        if announcing.table_group(self.table_id) not in hub.groups:
            cache.forget(self.table_id)

    async def hear(self, notice: notices.Notice) -> None:
        words = notice.get("translations", {}).get(self.language, notice)
        # It was rendered just before this socket came, for the languages of those already here.
        untranslated = words is notice and "translations" in notice and self._is_foreign
        if "texts" not in notice:
            if self.seq >= 0 and self.user_id not in notice.get("besides", ()):
                await self.send_text(words["text"])
        elif self._fetching_view:
            self._newest_heard = max(self._newest_heard, notice["seq"])
        elif notice["seq"] == self.seq + 1 and not untranslated:
            self.seq += 1
            texts = words["texts"]
            mine = texts.get(self._viewer_here) or texts.get(self._viewer)
            await self.send_text(mine or texts[announcing.SPECTATORS])
        elif notice["seq"] > self.seq:
            self.catch_up()

    def catch_up(self) -> None:
        if not self._fetching_view:
            self._fetching_view = True
            background.spawn(self._send_view())

    async def _send_view(self) -> None:
        """Updates are held back meanwhile, so that none can overtake the view or fall behind it."""
        self._fetching_view = True
        try:
            self._newest_heard = -1
            seq, text = await database.call(
                admission.render_view, self.table_id, self.credential, self.language
            )
        finally:
            self._fetching_view = False
        await self._show(seq, text)

    async def _show(self, seq: int, view: str) -> None:
        self.seq, self._fetching_view = seq, False
        await self.send_text(view)
        if self._newest_heard > self.seq:
            self.catch_up()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closed:
            return
        ref: dict[str, object] = {}
        try:
            allowed = self.allowance.spend()
            message = _parse(text_data.encode() if text_data is not None else bytes_data or b"")
            ref = _ref(message)
            if not allowed:
                raise Refusal(*guards.TOO_FAST)
            seq = await self._carry_out(message)
        except Refusal as refusal:
            await self.send_refusal(refusal, **ref)
        except Exception as error:
            background.log_failure("Answering a socket", error)
            await self.send_refusal(Refusal(*UNAVAILABLE), **ref)
        else:
            if ref:
                await self.send_message({"type": "ok", "seq": seq, **ref})
        if self.allowance.flooded:
            await self.turn_away(Refusal(*guards.TOO_FAST))

    async def _carry_out(self, message: dict[str, Any]) -> int:
        kind = message.get("type")
        if kind not in MESSAGE_TYPES:
            types = ", ".join(MESSAGE_TYPES)
            raise Refusal(
                "unknown_message", _('A message needs a "type", one of: %(types)s.', types=types)
            )
        if kind == "sync":
            return await self._sync()
        if kind != "action":
            return await self._command(kind, message)
        if self.user_id is None:
            raise Refusal(*NOT_SEATED)
        seq, action = message.get("seq"), message.get("action")
        move = Move(self.table_id, seq, action, self.user_id, device=self._device)
        return (await writer.play(move)).seq

    async def _sync(self) -> int:
        if not self.allowance.spend(SYNC_COST - 1):
            raise Refusal(*guards.TOO_FAST)
        if not self._fetching_view:
            await self._send_view()
        return self.seq

    async def _command(self, kind: str, message: dict[str, Any]) -> int:
        perform, seen = translation.override(self.language)(commands.perform), self.seq
        table = await database.call(
            perform, self.table_id, self.user_id, kind, message, self._device
        )
        me = table.seat_played_by(self.user_id, self._device) if kind == "hand-over" else None
        if me and me.number == message["seat"] and not table.changed_since(seen, [shown_part(me)]):
            await self._sync()  # It answers with a view even if it showed that seat already.
        return table.seq


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > guards.MAX_MESSAGE_BYTES:
        raise Refusal(*guards.TOO_LARGE)
    try:
        message = orjson.loads(data)
    except orjson.JSONDecodeError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("malformed_message", _("A message must be one JSON object."))
    return message


def _ref(message: dict[str, Any]) -> dict[str, object]:
    ref = message.get("ref")
    if ref is None:
        return {}
    if not isinstance(ref, int | float | str) or len(str(ref)) > MAX_REF_LENGTH:
        raise Refusal("malformed_message", _('A "ref" is a number or a short string.'))
    return {"ref": ref}
