"""The measurements: latency at a steady rate, peak moves a second, and memory over time."""

import asyncio
import time
import urllib.request
from collections.abc import Sequence

from benchmarks.load.client import TableClient
from benchmarks.load.site import Server

IN_FLIGHT = 32


class Load:
    """Tables take turns to move, each with one move in flight at most."""

    def __init__(self, server: Server, tables: Sequence[TableClient]) -> None:
        self._server = server
        self._idle: asyncio.Queue[TableClient] = asyncio.Queue()
        self._rematches: set[asyncio.Task[None]] = set()
        self.games_finished = 0
        for table in tables:
            self._idle.put_nowait(table)

    async def paced(self, rate: int, seconds: float) -> dict[str, float]:
        """From sending a move to the sixth seat's having it."""

        async def timed_move(sent: float) -> float:
            await self._move()
            return (time.perf_counter() - sent) * 1000

        began, cpu_before, moves = time.perf_counter(), self._server.cpu_seconds(), []
        for number in range(round(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.perf_counter())
            moves.append(asyncio.create_task(timed_move(time.perf_counter())))
        times = sorted(await asyncio.gather(*moves))
        return {
            "p50_ms": round(times[len(times) // 2], 1),
            "p99_ms": round(times[int(len(times) * 0.99)], 1),
            "cpu_percent": round(100 * (self._server.cpu_seconds() - cpu_before) / seconds),
        }

    async def peak(self, seconds: float) -> dict[str, float]:
        async def keep_moving() -> int:
            moves = 0
            while time.perf_counter() - began < seconds:
                await self._move()
                moves += 1
            return moves

        began, cpu_before = time.perf_counter(), self._server.cpu_seconds()
        moves = sum(await asyncio.gather(*(keep_moving() for _ in range(IN_FLIGHT))))
        return {
            "peak_moves_per_s": round(moves / (time.perf_counter() - began)),
            "cpu_ms_a_move": round(1000 * (self._server.cpu_seconds() - cpu_before) / moves, 2),
        }

    async def settle(self) -> None:
        await asyncio.gather(*self._rematches)

    async def _move(self) -> None:
        table = await self._idle.get()
        await table.move()
        if table.playing:
            self._idle.put_nowait(table)
        else:
            self.games_finished += 1
            task = asyncio.create_task(self._rematch(table))
            self._rematches.add(task)

    async def _rematch(self, table: TableClient) -> None:
        await table.rematch()
        self._idle.put_nowait(table)


async def fetch_reviews(server: Server, game_ids: Sequence[str]) -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for game_id in game_ids:
        url = f"http://127.0.0.1:{server.port}/api/v1/games/{game_id}/review/"
        (await asyncio.to_thread(opener.open, url, timeout=60)).close()
