"""What every serving process does in the background. Each job must be safe to run in several."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache, partial, wraps

from django import db

from accounts import outbox, sanctions
from accounts.resending import receipts
from games.clubs import attendance, members, nights
from games.coaching import reviews
from games.friends import challenges
from games.live import background
from games.live.hub import hub
from games.lobby.consumer import visit_lobby
from games.matchmaking import strikes
from games.matchmaking.consumer import tell_counts
from games.matchmaking.rounds import matcher
from games.moderation import reports
from games.online import sightings
from games.online.consumer import switchboard
from games.puzzles import mining
from games.tables import cleanup, heartbeat
from games.tables.runner import runner

# Each with the seconds between its runs. These are coroutines, and must not block the event loop.
LOOPS: tuple[tuple[Callable[[], Awaitable[None]], float], ...] = (
    (runner.poll, 0),
    (heartbeat.visit_tables, 0),
    (visit_lobby, 0),
    (switchboard.attend, 0),
    (matcher.attend, 1),
    (tell_counts, 2),
)
# These may take their time: each runs on a thread, and only once any outage has been allowed for.
JOBS: tuple[tuple[Callable[[], object], float], ...] = (
    (cleanup.clean_up, 3600),
    (attendance.call_the_roll, 3),
    (nights.keep_the_calendar, 60),
    (members.keep_clubs_running, 3600),
    (sightings.clean_up, 3600),
    (strikes.clean_up, 3600),
    (challenges.settle, 2),
    (challenges.clean_up, 3600),
    (sanctions.lift_bans_that_have_run_out, 60),
    (reports.clean_up, 3600),
    (outbox.send_due, 2),
    (outbox.clean_up, 3600),
    (receipts.clean_up, 600),
)
# Each takes seconds of a worker's time, and nobody is waiting for it: a busy process puts it off.
# It returns whether it found work, and then runs again at the next quiet moment.
QUIET_JOBS: tuple[tuple[Callable[[], object], float], ...] = (
    (lambda: mining.mine_pending(1), 30),
    (lambda: reviews.review_pending(1), 5),
)


@cache
def start() -> None:
    """Call on the server's event loop. Later calls do nothing."""
    hub.start()
    for step, seconds in LOOPS:
        background.repeat(step, seconds)
    for job, seconds in JOBS:
        schedule(job, seconds)
    for job, seconds in QUIET_JOBS:
        background.repeat(wraps(job)(partial(_when_quiet, job)), seconds)


def schedule(job: Callable[[], object], seconds: float) -> None:
    """Run one more job as those of `JOBS` are run."""
    background.repeat(wraps(job)(partial(_on_a_thread, job)), seconds)


async def _when_quiet(job: Callable[[], object]) -> None:
    await background.quiet_spell()
    while await _on_a_thread(job):
        await background.quiet_spell()


async def _on_a_thread(job: Callable[[], object]) -> object:
    def run() -> object:
        try:
            return job()
        finally:
            db.connection.close()

    await runner.has_pulsed.wait()
    return await asyncio.to_thread(run)
