"""The moves themselves: their latency at a steady rate, and how many fit in a second."""

import asyncio
import time
from collections.abc import Sequence

from benchmarks.load.client import TableClient
from benchmarks.load.servers import Servers

IN_FLIGHT = 32


def percentile(seconds: Sequence[float], share: float) -> float:
    """In milliseconds."""
    return round(1000 * sorted(seconds)[int(len(seconds) * share)], 1)


class Load:
    """Tables take turns to move, each with one move in flight at most."""

    def __init__(self, servers: Servers, tables: Sequence[TableClient]) -> None:
        self._servers = servers
        self._idle: asyncio.Queue[TableClient] = asyncio.Queue()
        self._rematches: set[asyncio.Task[None]] = set()
        self.games_finished = 0
        for table in tables:
            self._idle.put_nowait(table)

    async def paced(self, rate: int, seconds: float) -> dict[str, float]:
        """From sending a move to the sixth seat's having it."""

        async def timed_move(sent: float) -> float:
            await self.move_at(await self._idle.get())
            return time.perf_counter() - sent

        began, cpu_before = time.perf_counter(), self._servers.cpu_seconds()
        moves, megabytes = [], 0.0
        for number in range(round(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.perf_counter())
            if number % 25 == 0:
                megabytes = max(megabytes, self._servers.megabytes())
            moves.append(asyncio.create_task(timed_move(time.perf_counter())))
        times = await asyncio.gather(*moves)
        return {
            "p50_ms": percentile(times, 0.5),
            "p99_ms": percentile(times, 0.99),
            "cpu_percent": round(100 * (self._servers.cpu_seconds() - cpu_before) / seconds),
            "most_mb": round(megabytes - self._servers.megabytes_counted_again()),
        }

    async def peak(self, seconds: float) -> dict[str, float]:
        async def keep_moving() -> int:
            moves = 0
            while time.perf_counter() - began < seconds:
                await self.move_at(await self._idle.get())
                moves += 1
            return moves

        began, cpu_before = time.perf_counter(), self._servers.cpu_seconds()
        moves = sum(await asyncio.gather(*(keep_moving() for _ in range(IN_FLIGHT))))
        return {
            "peak_moves_per_s": round(moves / (time.perf_counter() - began)),
            "cpu_ms_a_move": round(1000 * (self._servers.cpu_seconds() - cpu_before) / moves, 2),
        }

    def set_aside(self) -> TableClient:
        """The table with the most of its game to come, which then takes no more turns."""
        idle = [self._idle.get_nowait() for _ in range(self._idle.qsize())]
        idle.remove(chosen := min(idle, key=lambda table: table.view["moves"]))
        for table in idle:
            self._idle.put_nowait(table)
        return chosen

    async def settle(self) -> None:
        await asyncio.gather(*self._rematches)

    async def move_at(self, table: TableClient) -> None:
        await table.move()
        if table.playing:
            self._idle.put_nowait(table)
        else:
            self.games_finished += 1
            self._rematches.add(asyncio.create_task(self._rematch(table)))

    async def _rematch(self, table: TableClient) -> None:
        await table.rematch()
        self._idle.put_nowait(table)
