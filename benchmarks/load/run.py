"""One run: seeding, moves alone, and then each scenario, with a line of JSON for each."""

import argparse
import asyncio
import gc
import json
import pickle
import shutil
import time
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from benchmarks.load import seeding
from benchmarks.load.client import TableClient
from benchmarks.load.crowds import Crowd
from benchmarks.load.phases import Load
from benchmarks.load.scenarios import SCENARIOS, Stage
from benchmarks.load.servers import Servers

TABLES_CONNECTING_AT_ONCE = 8
SECONDS_TO_SETTLE = 10  # The first backup is made meanwhile.


def run(options: argparse.Namespace) -> None:
    known = ["empty", *SCENARIOS]
    names = known if options.scenarios == ["all"] else options.scenarios
    if unknown := set(names) - set(known):
        raise SystemExit(f"No scenario {', '.join(unknown)}. There are: {', '.join(known)}.")
    if "empty" in names:
        _print("empty", _empty_site())
        if not (names := [name for name in names if name != "empty"]):
            return
    if not {"veteran", "six-tabs"} & set(names) and not options.keep:
        options.games = min(options.games, seeding.GAMES_WITH_LOGS // 10)
    began = time.perf_counter()
    site = _kept_site(options) if options.keep else _new_site(options)
    _print("seeding", {"seconds": round(time.perf_counter() - began, 1)})
    servers = Servers(options.processes)
    try:
        servers.start()
        asyncio.run(_measure(servers, site, names, options))
    finally:
        servers.kill()


def _empty_site() -> dict[str, int]:
    """A first start on SQLite, some seconds after one look at the home page."""
    with TemporaryDirectory(prefix="fish-load-") as folder:
        servers = Servers(1, FISH_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        try:
            servers.start()
            with closing(HTTPConnection("127.0.0.1", servers.ports[0])) as visit:
                visit.request("GET", "/")
                visit.getresponse().read()
            time.sleep(SECONDS_TO_SETTLE)
            held, again = servers.megabytes(), servers.megabytes_counted_again()
        finally:
            servers.kill()
    return {"mb": round(held - again), "mb_if_forks_shared_nothing": round(held)}


def _new_site(options: argparse.Namespace) -> seeding.Site:
    call_command("migrate", verbosity=0)
    site = seeding.seed(options)
    connection.close()
    return site


def _kept_site(options: argparse.Namespace) -> seeding.Site:
    folder = settings.DATA_DIR
    live, kept, notes = folder / "fish.sqlite3", folder / "seeded.sqlite3", folder / "site.pickle"
    if not notes.exists():
        if live.exists():
            raise SystemExit(f"{folder} holds a site already. Name a new folder.")
        site = _new_site(options)
        shutil.copyfile(live, kept)
        notes.write_bytes(pickle.dumps(site))
    for file in folder.glob("fish.sqlite3*"):
        file.unlink()
    shutil.copyfile(kept, live)
    return pickle.loads(notes.read_bytes())


async def _measure(
    servers: Servers, site: seeding.Site, names: list[str], options: argparse.Namespace
) -> None:
    random = Random(0)
    tables, endgames, beside_bots = (
        [TableClient(servers, seeded, random) for seeded in group]
        for group in (site.tables, site.endgames, site.bot_tables)
    )
    unopened = iter(beside_bots + tables + endgames)

    async def open_tables() -> None:
        for client in unopened:
            await client.open()

    crowd = Crowd(servers, site)
    await asyncio.gather(
        crowd.warm_up(), *(open_tables() for _ in range(TABLES_CONNECTING_AT_ONCE))
    )
    alongside = [asyncio.create_task(client.play_beside_bots()) for client in beside_bots]
    load = Load(servers, tables)
    stage = Stage(options, site, servers, tables + endgames, endgames, load, crowd)
    await crowd.report()
    _print("quiet", {"tables": len(stage.clients), **await stage.moves_beside()})
    for name in names:
        gc.collect()
        _print(name, await SCENARIOS[name](stage))
    for minute in range(1, options.minutes + 1):
        figures = await load.paced(options.rate, 60)
        _print(f"minute {minute}", figures | {"games_finished": load.games_finished})
    for task in alongside:
        if not task.cancel():
            task.result()


def _print(name: str, figures: Mapping[str, object]) -> None:
    print(json.dumps({"checkout": settings.BASE_DIR.name, "scenario": name, **figures}), flush=True)
