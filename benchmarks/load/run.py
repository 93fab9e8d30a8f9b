"""One run, from seeding to its line of JSON."""

import argparse
import asyncio
import json
from collections.abc import Sequence
from random import Random

from benchmarks.load.client import TableClient
from benchmarks.load.phases import Load, fetch_reviews
from benchmarks.load.site import Seeded, Server, seed_table, serving
from games.models import Status, Table

PEAK_SECONDS = 4
CONNECTING_AT_ONCE = 8


def run(options: argparse.Namespace) -> None:
    random = Random(0)
    # To play on, tables start at all stages of a game, so that they do not all end together.
    tables: list[Seeded] = []
    while len(tables) < options.tables:
        table = seed_table(
            random, moves=random.randrange(200) if options.minutes else options.moves
        )
        if Table.objects.filter(pk=table.table_id, status=Status.PLAYING).exists():
            tables.append(table)
    bot_tables = [seed_table(random, people=1) for _ in range(options.bot_tables)]
    with serving() as server:
        asyncio.run(_measure(server, tables, bot_tables, options, random))


async def _measure(
    server: Server,
    tables: Sequence[Seeded],
    bot_tables: Sequence[Seeded],
    options: argparse.Namespace,
    random: Random,
) -> None:
    clients, beside_bots = (
        [TableClient(server.port, seeded, random) for seeded in group]
        for group in (tables, bot_tables)
    )
    unopened = iter(beside_bots + clients)

    async def open_tables() -> None:
        for client in unopened:
            await client.open()

    await asyncio.gather(*(open_tables() for _ in range(CONNECTING_AT_ONCE)))
    alongside = [asyncio.create_task(client.play_beside_bots()) for client in beside_bots]
    # These end only now, or the server would have reviewed them before the measurement began.
    finished = await asyncio.to_thread(
        lambda: [seed_table(random, moves=1000).table_id for _ in range(options.reviews)]
    )
    reviews = asyncio.create_task(fetch_reviews(server, finished))

    load = Load(server, clients)
    figures = {"tables": len(clients), **await load.paced(options.rate, options.seconds)}
    figures["server_mb"], figures["workers_mb"] = server.megabytes()
    figures["bot_table_moves"] = sum(client.view["moves"] for client in beside_bots)
    print(json.dumps(figures | await load.peak(PEAK_SECONDS)), flush=True)

    for minute in range(1, options.minutes + 1):
        figures = {"minute": minute, **await load.paced(options.rate, 60)}
        figures["server_mb"], figures["workers_mb"] = server.megabytes()
        print(json.dumps(figures | {"games_finished": load.games_finished}), flush=True)
    await asyncio.gather(reviews, load.settle())
    for task in alongside:
        if task.done():
            task.result()
        task.cancel()
    await asyncio.gather(*(client.close() for client in clients + beside_bots))
