"""What a server does in the background. Each job must be safe to run on several at once."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache, partial, wraps

from django import db
from django.utils import timezone

from accounts import outbox, sanctions
from accounts.resending import receipts
from games.clubs import attendance, members, nights, recounting
from games.clubs.screens import publishing
from games.clubs.screens.consumer import screens
from games.coaching import reviews
from games.common import metrics
from games.featured.consumer import viewers
from games.featured.publishing import publisher
from games.friends import challenges
from games.live import background
from games.live.hub import hub
from games.lobby.consumer import visit_lobby
from games.matchmaking import lookouts, seat_offers, strikes, warm_ups
from games.matchmaking.consumer import tell_counts
from games.matchmaking.matcher import matcher
from games.moderation import reports
from games.notifications import deciding
from games.notifications import job as notifications
from games.online import looks, sightings
from games.online.consumer import own_sockets
from games.puzzles import mining, remaking
from games.ratings import overview
from games.replays import measuring
from games.sharing import gallery
from games.tables import cleanup, heartbeat
from games.tables.runner import is_alive, runner
from games.tables.setup import starting

# Each with the seconds between its runs. These share the live process's event loop.
LOOPS: tuple[tuple[Callable[[], Awaitable[None]], float], ...] = (
    (runner.poll, 0),
    (heartbeat.visit_tables, 0),
    (visit_lobby, 0),
    (own_sockets.run_once, 0),
    (screens.run_once, 0),
    (viewers.run_once, 0),
    (looks.store_kept, 1),
    (matcher.run_once, 1),
    (tell_counts, 2),
)
# These may take their time: each runs on a thread of the pages process.
JOBS: tuple[tuple[Callable[[], object], float], ...] = (
    (cleanup.clean_up, 3600),
    (starting.deal_for_absent_hosts, 10),
    (attendance.find_no_shows, 3),
    (publishing.publish, 0.2),
    (publisher.run_once, 0.4),
    (nights.keep_the_calendar, 60),
    (recounting.recount_due, 2),
    (members.keep_clubs_running, 3600),
    (overview.keep_movers, overview.MOVERS_SECONDS),
    (sightings.clean_up, 3600),
    (strikes.clean_up, 3600),
    (lookouts.clean_up, 3600),
    (warm_ups.clean_up, 300),
    (seat_offers.settle, 2),
    (challenges.settle, 2),
    (challenges.clean_up, 3600),
    (sanctions.lift_bans_that_have_run_out, 60),
    (reports.clean_up, 3600),
    (notifications.notifier.run_once, 2),
    (deciding.warn_of_expiry, 3600),
    (notifications.clean_up, 3600),
    (outbox.send_due, 2),
    (outbox.clean_up, 3600),
    (receipts.clean_up, 600),
    (gallery.clean_up, 3600),
)
# Each takes seconds of a worker's time, and nobody is waiting for it: a busy server puts it off.
# It returns whether it found work, and then runs again at the next quiet moment.
QUIET_JOBS: tuple[tuple[Callable[[], object], float], ...] = (
    (lambda: mining.mine_pending(1), 30),
    (lambda: reviews.review_pending(1), 5),
    (lambda: remaking.remake_pending(10), 300),
    (measuring.measure_pending, 30),
)


@cache
def start_loops() -> None:
    """Call on the live process's event loop. Later calls do nothing."""
    _start_sampling()
    hub.start()
    for step, seconds in LOOPS:
        background.repeat(step, seconds)


def start_jobs() -> None:
    """Call once, on the pages process's event loop."""
    _start_sampling()
    background.spawn(_on_a_thread(partial(reviews.give_back_leases, timezone.now())))
    for job, seconds in JOBS:
        schedule(job, seconds)
    for job, seconds in QUIET_JOBS:
        background.repeat(wraps(job)(partial(_when_quiet, job)), seconds)


def schedule(job: Callable[[], object], seconds: float) -> None:
    """Run one more job as those of `JOBS` are run."""
    background.repeat(wraps(job)(partial(_on_a_thread, job)), seconds)


@cache
def _start_sampling() -> None:
    background.repeat(metrics.sample, 0)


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

    while not is_alive():  # noqa: ASYNC110  After an outage, the runner first gives the time back.
        await asyncio.sleep(0.2)
    return await asyncio.to_thread(run)
