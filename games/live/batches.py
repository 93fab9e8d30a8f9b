"""Gathers the work that arrives during one trip to the database into the next."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from typing import Generic, TypeVar

from django import db

from games.common import metrics
from games.common.refusals import OVERLOADED, UNAVAILABLE, Refusal
from games.live import background, database

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Batcher(Generic[Item, Outcome]):
    """`step` runs on the database thread, and gives an outcome or a refusal for each item.

    It gets `size` items at most, and `room` may wait. An `urgent` step goes ahead of all others.
    Items with the same `group_by` share much of their work, so the first in line brings the others.
    """

    def __init__(
        self,
        name: str,
        step: Callable[[Sequence[Item]], Sequence[Outcome | Refusal]],
        *,
        size: int,
        room: int,
        urgent: bool = False,
        group_by: Callable[[Item], Hashable] | None = None,
    ) -> None:
        self._name, self._step, self._size, self._room = name, step, size, room
        self._call = database.call_first if urgent else database.call
        self._waiting: dict[asyncio.Future[Outcome | Refusal], Item] = {}
        self._group_by = group_by
        self._groups: dict[Hashable, dict[asyncio.Future[Outcome | Refusal], None]] = {}
        self._working = False
        metrics.watch(metrics.QUEUE_DEPTH.labels(name), lambda: len(self._waiting))

    async def submit(self, item: Item) -> Outcome:
        """Raises `Refusal`. An item whose caller is cancelled while it waits is dropped."""
        if len(self._waiting) >= self._room:
            raise Refusal(*OVERLOADED)
        future: asyncio.Future[Outcome | Refusal] = asyncio.get_running_loop().create_future()
        self._waiting[future] = item
        key = self._group_by(item) if self._group_by else future
        self._groups.setdefault(key, {})[future] = None
        if not self._working:
            self._working = True
            background.spawn(self._work())
        try:
            outcome = await future
        finally:
            self._take(future, key)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _work(self) -> None:
        try:
            while self._waiting:
                await self._run(self._next_batch())
        finally:
            self._working = False

    def _next_batch(self) -> dict[asyncio.Future[Outcome | Refusal], Item]:
        line = ((future, key) for key, group in self._groups.items() for future in group)
        batch = {}
        for future, key in list(islice(line, self._size)):
            batch[future] = self._waiting[future]
            self._take(future, key)
            if key in self._groups:  # To the back, or one large group would keep all others out.
                self._groups[key] = self._groups.pop(key)
        return batch

    def _take(self, future: asyncio.Future[Outcome | Refusal], key: Hashable) -> None:
        if future in self._waiting:
            del self._waiting[future], self._groups[key][future]
            if not self._groups[key]:
                del self._groups[key]

    async def _run(self, batch: dict[asyncio.Future[Outcome | Refusal], Item]) -> None:
        batch = {future: item for future, item in batch.items() if not future.cancelled()}
        if not batch:
            return
        try:
            outcomes = await self._call(self._step, list(batch.values()))
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, db.OperationalError | db.InterfaceError):
                for future, item in batch.items():  # One's fault must not cost the others.
                    await self._run({future: item})
                return
            background.log_failure(f"A batch of {self._name}", error)
            outcomes = [Refusal(*UNAVAILABLE) for _ in batch]
        for future, outcome in zip(batch, outcomes, strict=True):
            if not future.cancelled():
                future.set_result(outcome)
