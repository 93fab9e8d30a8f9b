"""What a large club's ladder costs: confirming a new game, and correcting the oldest."""

import asyncio
import statistics
import time
from itertools import cycle
from typing import TYPE_CHECKING

import orjson
from django.db.models import F

from games.models import Season

if TYPE_CHECKING:
    from benchmarks.load.scenarios import Figures, Stage

CONFIRMATIONS = 40
SECONDS_A_LOOK = 0.2
LONGEST_RECOUNT_SECONDS = 120


async def confirm(stage: "Stage") -> "Figures":
    """One member enters a game and another confirms it, in two clubs by turns."""
    clubs = {games: stage.site.ladders[games] for games in (500, 5000)}
    seconds: dict[int, list[float]] = {games: [] for games in clubs}
    for _ in range(CONFIRMATIONS):
        for games, club in clubs.items():
            path, (_owner, one, other) = f"/api/v1/clubs/{club.id}/games/", club.people
            sides = [{"members": [club.members[n]], "score": 5 + n} for n in (1, 2)]
            sent = {"variant": "go-fish", "sides": sides}
            game = orjson.loads(await stage.crowd.request(f"enter_{games}", path, one, sent))
            began = time.perf_counter()
            await stage.crowd.request(f"confirm_{games}", f"{path}{game['id']}/confirm/", other, {})
            seconds[games].append(time.perf_counter() - began)
    ratio = statistics.median(seconds[5000]) / statistics.median(seconds[500])
    return {"times_as_long": round(ratio, 2), **await stage.crowd.report()}


async def recount(stage: "Stage") -> "Figures":
    """The oldest of 10,000 games is corrected again as soon as each recount is over.

    Rated games end throughout. A move that is refused stops the run.
    """
    club = stage.site.ladders[10_000]
    due = Season.objects.filter(club=club.id, revision__gt=F("counted_revision"))
    seconds: list[float] = []

    async def recounted() -> None:
        async with asyncio.timeout(LONGEST_RECOUNT_SECONDS):
            while await asyncio.to_thread(due.exists):  # noqa: ASYNC110
                await asyncio.sleep(SECONDS_A_LOOK)

    async def keep_correcting() -> None:
        teams = {f"member-{pk}": place // 3 for place, pk in enumerate(club.its_players)}
        for ours, theirs in cycle([(3, 5), (5, 3)]):
            form = {"variant": "russian-fish", "score-0": ours, "score-1": theirs, **teams}
            path, began = f"/clubs/{club.id}/games/{club.oldest_game}/", time.perf_counter()
            await stage.crowd.request("correct", path, club.people[0], form)
            await recounted()
            seconds.append(round(time.perf_counter() - began, 1))

    quiet = await stage.moves_beside(stage.games_ending())
    busy = await stage.moves_beside(stage.games_ending(), keep_correcting())
    await recounted()  # So that the last is no part of the next scenario.
    ratio = round(busy["p99_ms"] / quiet["p99_ms"], 2)
    return {"p99_times_quiet": ratio, "recounts_s": seconds, "quiet": quiet, "recounting": busy}
