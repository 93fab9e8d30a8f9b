"""The round that makes good any lost notice: each socket is checked against the database."""

import asyncio
import time
from collections.abc import Sequence

from games.common.refusals import NO_SUCH_TABLE, Refusal
from games.live import background, database, notices
from games.live.hub import check_access, hub
from games.live.sockets import heartbeat_seconds
from games.tables.consumer import TableConsumer
from games.tables.presence import connections
from games.tables.wire import presenting

TABLES_AT_A_TIME = 4  # Few, so that moves never wait long for the database thread.


async def visit_tables() -> None:
    """Visit every watched table once, spread over the interval."""
    began = time.monotonic()
    groups = [group for group in hub.groups if group.startswith(notices.TABLE)]
    parts = [groups[at : at + TABLES_AT_A_TIME] for at in range(0, len(groups), TABLES_AT_A_TIME)]
    for number, part in enumerate(parts or [[]], 1):
        await asyncio.sleep(
            began + heartbeat_seconds() * number / max(len(parts), 1) - time.monotonic()
        )
        members = (member for group in part for member in hub.groups.get(group, ()))
        if sockets := [s for s in members if isinstance(s, TableConsumer) and s.seq >= 0]:
            try:
                # Access first: a user who is gone must not have their presence renewed.
                await check_access(sockets)
                await _beat([socket for socket in sockets if not socket.closed])
            except Exception as error:  # The tables after these still need their heartbeat.
                background.log_failure("A heartbeat", error)


async def _beat(sockets: Sequence[TableConsumer]) -> None:
    sent_before = [socket.seq for socket in sockets]
    present = [socket.connection for socket in sockets if socket.connection]
    stored = await database.call(connections.renew_leases, {s.table_id for s in sockets}, present)
    for socket, seq_before in zip(sockets, sent_before, strict=True):
        table = stored.get(socket.table_id)
        if table is None:
            await socket.turn_away(Refusal(*NO_SUCH_TABLE))
            continue
        beat = {"type": "heartbeat", "seq": table.seq, "present": table.present}
        if table.seq > socket.seq or table.seq < seq_before:  # Behind, or a backup was restored.
            socket.catch_up()
        elif table.seq < socket.seq:
            continue  # A move came meanwhile, which is sign of life enough.
        await socket.send_text(notices.to_text(beat | presenting.clock_fields(table.deadline)))
