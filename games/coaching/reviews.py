"""Making each game's review once, in the background or when someone first asks for it."""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import F, Q
from django.db.models.functions import Least
from django.utils import timezone

from accounts.models import User
from accounts.slow_work import step_aside
from games import review
from games.coaching import sentences
from games.common import analysis
from games.common.refusals import Reason, Refusal
from games.engine import RULES_VERSION
from games.engine.messages import gettext as _
from games.models import Figures, Game, MadeBy, Recording, Review
from games.replays.recorded import game_for
from games.replays.replays import StoredGame, players_of, record_of, with_log

logger = logging.getLogger(__name__)

# A process that has worked on one seat for longer than this is taken to have died.
LEASE = timedelta(seconds=60)
# Only an attempt that is seen to fail counts. One that dies with its server does not.
MAX_ATTEMPTS = 3
# After its last attempt, a review is only tried again for a visitor, and no sooner than this.
LONG_REST = timedelta(hours=1)
WAIT_SECONDS = 15
_POLL_SECONDS = 0.1

REVIEW_FAILED = Reason("review_failed", _("This game could not be reviewed. Try again later."), 503)

_visitors = analysis.Semaphore(4)


def review_of(game_id: str, viewer: User | None = None) -> dict[str, Any]:
    """Refuses with 404 until the game is over, and with 503 if the review cannot be had yet."""
    game = game_for(game_id, viewer)
    stored = _of_recording(game) if game.recording else _stored(game)
    if stored is None:
        with _visitors.take():
            stored = _make_or_wait(game) or _outdated(game)
    names = [player["name"] for player in players_of(game)]
    return {"id": game.pk, "variant": game.variant, **sentences.worded(stored, names)}


def review_pending(limit: int) -> int:
    """Review up to `limit` games whose players are owed figures. Returns how many were made."""
    claimed = Q(review__claimed_until__gt=timezone.now())
    due = Game.objects.filter(assisted=False, review_version__lt=review.VERSION).exclude(claimed)
    due = due.filter(table__rules_version__lte=RULES_VERSION)
    newest_first = due.order_by("review_version", "-finished_at").values_list("pk", flat=True)
    made = 0
    with suppress(Refusal):
        for game_id in newest_first[:limit]:
            if _claim(game_id) and _make(game_id):
                made += 1
    return made


def give_back_leases(started: datetime) -> None:
    """For a process that starts: the last one may have died while it held some.

    If another server holds one, that game may be reviewed twice, which does no harm.
    """
    Review.objects.filter(claimed_until__lte=started + LEASE).update(claimed_until=None)


def _of_recording(game: Game) -> dict[str, Any]:
    """It is made when first asked for, and gives nobody any figures."""
    row = Recording.objects.filter(pk=game.pk)
    current = row.filter(review_version=review.VERSION).values_list("review", flat=True)
    made: dict[str, Any] | None = current.first()
    if made is None:
        try:
            with _visitors.take():
                made = _compute(with_log(game))
        except analysis.CUT_SHORT:
            raise Refusal(*analysis.BUSY) from None
        row.update(review=made, review_version=review.VERSION)
    return made


def _stored(game: Game) -> dict[str, Any] | None:
    current = Review.objects.filter(game=game, version=review.VERSION)
    return current.values_list("data", flat=True).first()


def _outdated(game: Game) -> dict[str, Any]:
    """The review that an earlier version stored, for when it cannot be made again."""
    row = Review.objects.filter(game=game)
    stored: dict[str, Any] | None = row.values_list("data", flat=True).first()
    if stored is None:
        raise Refusal(*REVIEW_FAILED)
    return stored


def _make_or_wait(game: Game) -> dict[str, Any] | None:
    """None if it fails, or has been failing."""
    give_up = time.monotonic() + WAIT_SECONDS
    while (stored := _stored(game)) is None:
        if _claim(game.pk):
            return _make(game.pk)
        if Review.objects.filter(game=game, claimed_until__gt=timezone.now() + LEASE).exists():
            return None
        if time.monotonic() > give_up:
            raise Refusal(*analysis.BUSY)
        step_aside()
        time.sleep(_POLL_SECONDS)
    return stored


def _claim(game_id: str) -> bool:
    """A conditional UPDATE, so that one process at a time does the work."""
    now, row = timezone.now(), Review.objects.filter(game=game_id)
    held = Q(claimed_until__gt=now)
    failed_before = Q(version__lt=review.VERSION, data__isnull=True)
    if row.filter(held).exclude(failed_before).exists():
        return False  # without a write, since those who wait keep asking
    with transaction.atomic():
        Review.objects.get_or_create(game_id=game_id, defaults={"version": review.VERSION})
        row.filter(failed_before).update(version=review.VERSION, attempts=0, claimed_until=None)
        # An older review stays until its successor is stored.
        free = row.filter(Q(data__isnull=True) | Q(version__lt=review.VERSION)).exclude(held)
        return bool(free.update(claimed_until=now + LEASE))


def _make(game_id: str) -> dict[str, Any] | None:
    row = Review.objects.filter(game=game_id)
    try:
        made = _compute(record_of(game_id))
        with transaction.atomic():
            row.update(version=review.VERSION, data=made, attempts=0, claimed_until=None)
            Game.objects.filter(pk=game_id).update(review_version=review.VERSION)
            _store_figures(Game.objects.get(pk=game_id), made["players"])
    except (Refusal, OperationalError):  # The site's trouble, and no fault of this game's.
        row.update(claimed_until=None)
        raise
    except analysis.CUT_SHORT as error:
        logger.warning("The review of game %s was cut short: %r", game_id, error)
        _give_back(game_id)
        raise Refusal(*analysis.BUSY) from None
    except Exception:
        logger.exception("Game %s could not be reviewed.", game_id)
        _count_failure(game_id)
        return None
    return made


@transaction.atomic
def _give_back(game_id: str) -> None:
    """The game stays in the queue. If it is what kills the workers, it waits between tries."""
    row = Review.objects.filter(game=game_id)
    row.update(attempts=Least(F("attempts") + 1, MAX_ATTEMPTS), claimed_until=None)
    row.filter(attempts=MAX_ATTEMPTS).update(claimed_until=timezone.now() + LONG_REST)


@transaction.atomic
def _count_failure(game_id: str) -> None:
    row = Review.objects.filter(game=game_id)
    row.update(attempts=F("attempts") + 1)
    if row.filter(attempts__gte=MAX_ATTEMPTS).update(claimed_until=timezone.now() + LONG_REST):
        Game.objects.filter(pk=game_id).update(review_version=review.VERSION)


def _compute(record: StoredGame) -> dict[str, Any]:
    """A job a seat, so that a grid or a hint never waits behind a whole review."""
    game_id, replay, log = record.game.pk, record.replay, record.log
    people = (each.user_id or each.companion for each in record.game.seats)
    makers = [MadeBy.PERSON if person else MadeBy.BOT for person in people]
    del record  # Its rows form cycles. Held through the wait, they would need a full collection.
    seconds, seats = LEASE.total_seconds(), []
    renewed = time.monotonic()
    for seat, own in enumerate(makers):
        made_for_them = {n for n, logged in enumerate(log, 1) if logged.made_by != own}
        seats.append(analysis.compute(seconds, review.judge_seat, replay, seat, made_for_them))
        if time.monotonic() - renewed > seconds / 4:
            Review.objects.filter(game=game_id).update(claimed_until=timezone.now() + LEASE)
            renewed = time.monotonic()
    made = analysis.compute(seconds, review.assemble, replay, seats)
    for move, logged in zip(made["moves"], log, strict=True):
        move["by"] = logged.made_by
    return made


def _store_figures(game: Game, players: list[dict[str, Any]]) -> None:
    Figures.objects.filter(game=game).delete()
    Figures.objects.bulk_create(
        Figures(
            game=game,
            seat=result.seat,
            user_id=result.user_id,
            variant=game.variant,
            finished_at=game.finished_at,
            **{name: players[result.seat][name] for name in Figures.MEASURES},
        )
        for result in game.results.all()
        if result.user_id and not game.assisted and players[result.seat]["asks"]
    )
