"""Each load, and what is measured under it."""

import argparse
import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from random import Random
from typing import cast

import orjson
from django.utils import timezone

from benchmarks.load import ladders, seeding
from benchmarks.load.client import Socket, TableClient
from benchmarks.load.crowds import Crowd
from benchmarks.load.phases import Load
from benchmarks.load.servers import Servers
from games.models import Action, MadeBy, Table

Figures = dict[str, object]
PEAK_SECONDS = 4
SECONDS_A_GAME = 1.7  # At 100 moves a second, one ends this often.
SHORTEST_TURN_SECONDS = 3
SECONDS_A_PAGE = 0.23  # Out of step with the moves.
HOME_PAGES = 300
SECONDS_A_FEATURED_MOVE = 1.5
SHARED_ADDRESS = 251
SECONDS_TO_LEAVE = 3  # So that one scenario's crowd leaving is no part of the next.


@dataclass
class Stage:
    options: argparse.Namespace
    site: seeding.Site
    servers: Servers
    clients: list[TableClient]
    endgames: list[TableClient]
    load: Load
    crowd: Crowd

    async def moves_beside(self, *work: Coroutine[None, None, None], lead: float = 0) -> Figures:
        """`lead` is how long the work runs before the measurement begins."""
        tasks = [asyncio.create_task(each) for each in work]
        await asyncio.sleep(lead)
        figures = await self.load.paced(self.options.rate, self.options.seconds)
        for task in tasks:
            if not task.cancel():
                task.result()
        requests = await self.crowd.report()
        await self.load.settle()
        return {**figures, **requests}

    def games_ending(self) -> Coroutine[None, None, None]:
        return self.crowd.end_games(self.load, self.endgames, SECONDS_A_GAME)


async def peak(stage: Stage) -> Figures:
    return {**await stage.load.peak(PEAK_SECONDS)}


async def reviews(stage: Stage) -> Figures:
    # These end only now, or the server would have reviewed them before the measurement began.
    random = Random(1)
    games = await asyncio.to_thread(lambda: [seeding.finish_a_game(random) for _ in range(4)])
    return await stage.moves_beside(stage.crowd.fetch_reviews(games))


async def lobby(viewers: int, stage: Stage) -> Figures:
    crowd = stage.crowd
    changes = crowd.every(2, crowd.open_and_close_a_table)
    return await stage.moves_beside(crowd.lobby_viewers(viewers), changes, lead=viewers / 100)


async def log_ins(stage: Stage) -> Figures:
    return await stage.moves_beside(stage.crowd.log_in_together(30))


async def archive(stage: Stage) -> Figures:
    return await stage.moves_beside(stage.crowd.every(1 / 29, stage.crowd.list_games))


async def flood(stage: Stage) -> Figures:
    return await stage.moves_beside(stage.crowd.flood())


async def pages(stage: Stage) -> Figures:
    crowd = stage.crowd
    work = crowd.pages(8), crowd.every(2, crowd.log_in), crowd.every(5, crowd.sign_up)
    return await stage.moves_beside(*work)


async def rematches(stage: Stage) -> Figures:
    return await stage.moves_beside(stage.games_ending())


async def play_from_here(stage: Stage) -> Figures:
    return await stage.moves_beside(stage.crowd.play_from_here())


async def mix(stage: Stage) -> Figures:
    sockets = await _second_sockets(stage)
    figures = await _mixed(stage)
    await _close(sockets)
    return figures


async def home_pages(stage: Stage) -> Figures:
    """The mix with them, twice without, and with them again. One table is featured throughout."""
    sockets, received = await _second_sockets(stage), Counter[str]()
    featured = stage.load.set_aside()
    # Of tables that are alike, the newest is featured.
    newest = Table.objects.filter(pk=featured.id)
    await asyncio.to_thread(newest.update, created_at=timezone.now() + timedelta(hours=1))
    await featured.move()
    p99s: dict[int, list[float]] = {0: [], HOME_PAGES: []}
    for number in (HOME_PAGES, 0, 0, HOME_PAGES):
        homes = await stage.crowd.open_home_pages(number, received) if number else []
        run = await _mixed(stage, stage.crowd.every(SECONDS_A_FEATURED_MOVE, featured.move))
        p99s[number].append(cast(float, run["p99_ms"]))
        await _close(homes)
    await _close(sockets)
    figures: Figures = {"p99_ms_without": p99s[0], "p99_ms_with": p99s[HOME_PAGES]}
    figures["p99_ratio"] = round(sum(p99s[HOME_PAGES]) / sum(p99s[0]), 2)
    for part, kind in (("game", "featured"), ("move", "featured-move")):
        name = f'fish_featured_renderings_total{{part="{part}"}}'
        figures[f"{part}s_rendered"] = await asyncio.to_thread(stage.servers.counted, name)
        figures[f"{part}s_received"] = received[kind]
    return figures


async def _second_sockets(stage: Stage) -> list[Socket]:
    """As in a browser, everyone has a second socket, for the calls that follow them about."""
    crowd, site = stage.crowd, stage.site
    players = [person for table in site.tables + site.endgames for person in table.people]
    sockets = await crowd.listen("/ws/me/", players + site.visitors[:100])
    return sockets + await crowd.listen("/ws/online/", site.visitors[-50:])


async def _mixed(stage: Stage, *more: Coroutine[None, None, None]) -> Figures:
    crowd = stage.crowd
    return await stage.moves_beside(
        stage.games_ending(),
        crowd.lobby_viewers(100),
        crowd.pages(10),
        crowd.every(1, crowd.log_in),
        crowd.every(2, crowd.try_the_queue),
        *more,
        lead=2,
    )


async def _close(sockets: list[Socket]) -> None:
    for socket in sockets:
        socket.transport.close()
    await asyncio.sleep(SECONDS_TO_LEAVE if sockets else 0)


async def six_tabs(stage: Stage) -> Figures:
    """One visitor repeats a request, while another at the same address reads a page."""
    crowd, site = stage.crowd, stage.site
    (other, named, *_), old, game = site.visitors, site.veteran, site.long_game
    learner = await asyncio.to_thread(seeding.with_unsearched_games, Random(2))
    requests = {
        "club_csv": (f"/api/v1/clubs/{site.club}/results.csv", old),
        "club_page": (f"/clubs/{site.club}/", old),
        "export": (f"/api/v1/players/{old.name}/games/", old),
        "player_page": (f"/players/{old.name}/", old),
        "games": ("/api/v1/games/?limit=100", old),
        "replay": (f"/replays/{game}/", old),
        "health": ("/healthz", old),
        "log_in": ("/accounts/login/", None, {"login": named.name, "password": seeding.PASSWORD}),
        "grid": (f"/replays/{game}/knowledge/?move={seeding.LONG_GAME}&seat=0", old),
        "mistakes": ("/puzzles/mistakes/", learner),
        "review": (f"/api/v1/games/{game}/review/", old),
    }
    page = partial(crowd.request, "page", "/rules/go-fish/", other, home=SHARED_ADDRESS)
    figures: Figures = {"quiet": await stage.moves_beside(crowd.every(SECONDS_A_PAGE, page))}
    for name, request in requests.items():
        tabs = crowd.in_six_tabs(partial(crowd.request, "tabs", *request, home=SHARED_ADDRESS))
        figures[name] = await stage.moves_beside(tabs, crowd.every(SECONDS_A_PAGE, page))
    return figures


async def veteran(stage: Stage) -> Figures:
    """What an account with many games costs, with no moves beside it."""
    crowd, (host, newcomer, *_), old = stage.crowd, stage.site.visitors, stage.site.veteran

    async def timed(path: str, who: seeding.Person, data: object = None) -> float:
        began = time.perf_counter()
        await crowd.request("veteran", path, who, data)
        return round(1000 * (time.perf_counter() - began), 1)

    async def join(who: seeding.Person) -> float:
        settings = {"variant": "go-fish", "seats": 2, "rated": True}
        table = orjson.loads(await crowd.request("veteran", "/api/v1/tables/", host, settings))
        return await timed(f"/api/v1/tables/{table['id']}/join/", who, {})

    page = partial(timed, f"/players/{old.name}/", newcomer)
    joins = [(await join(old), await join(newcomer)) for _ in range(9)]  # In turn, to be fair.
    figures: Figures = {
        "join_ms": statistics.median(ms for ms, _ in joins),
        "newcomers_join_ms": statistics.median(ms for _, ms in joins),
        "first_page_ms": await page(),
        "page_ms": statistics.median([await page() for _ in range(5)]),
    }
    since = (timezone.now() - timedelta(hours=seeding.GAMES_WITH_LOGS)).date()
    began = time.perf_counter()
    games = await crowd.request("export", f"/api/v1/players/{old.name}/games/?since={since}", old)
    figures["exported_a_second"] = round(games.count(b"\n") / (time.perf_counter() - began))
    return figures | await crowd.report()


async def restart(stage: Stage) -> Figures:
    """From the kill until every socket has a view. Some turns have only seconds left."""

    def kill_and_start() -> None:
        hurried = Table.objects.filter(pk__in=[client.id for client in stage.clients[::10]])
        deadline = timezone.now() + timedelta(seconds=SHORTEST_TURN_SECONDS)
        hurried.update(deadline=deadline, due_at=deadline)
        stage.servers.kill()
        stage.servers.start()

    async def come_back(client: TableClient) -> None:
        await client.reconnect()
        if client.playing and client in stage.clients[::10]:
            await client.move()

    began = time.perf_counter()
    returning = asyncio.gather(*map(come_back, stage.clients))
    await asyncio.to_thread(kill_and_start)
    ready = time.perf_counter() - began
    async with asyncio.timeout(120):
        await returning
    return {
        "sockets": 6 * len(stage.clients),
        "ready_s": round(ready, 1),
        "all_back_s": round(time.perf_counter() - began, 1),
        "turns_lost": await asyncio.to_thread(Action.objects.filter(made_by=MadeBy.TIMEOUT).count),
    }


SCENARIOS: dict[str, Callable[[Stage], Awaitable[Figures]]] = {
    "peak": peak,
    **{f"lobby-{viewers}": partial(lobby, viewers) for viewers in (10, 100, 300)},
    "log-ins": log_ins,
    "archive": archive,
    "flood": flood,
    "pages": pages,
    "play-from-here": play_from_here,
    "veteran": veteran,
    "rematches": rematches,
    "mix": mix,
    "home-pages": home_pages,
    "reviews": reviews,
    "six-tabs": six_tabs,
    "club-confirm": ladders.confirm,
    "club-recount": ladders.recount,
    "restart": restart,
}
