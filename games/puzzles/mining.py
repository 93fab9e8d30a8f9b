"""Storing the puzzles of finished games, and the stock that a new site starts with."""

import hashlib
import logging
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.common import analysis
from games.common.refusals import Refusal
from games.engine import RULES_VERSION
from games.models import Ending, Game, MadeBy, Puzzle, PuzzleSource, Result
from games.puzzles import stock
from games.puzzles.finding import Found, find_mistakes, find_puzzles
from games.replays.replays import StoredGame, record_of

logger = logging.getLogger(__name__)

PUZZLES_A_GAME = 3
#: A game's review comes first, since its players are waiting for that.
REST_AFTER_A_GAME = timedelta(minutes=1)
#: The job looks no further back, so that its cost does not grow with the archive.
LATEST_GAMES = 200
LATEST_OWN_GAMES = 20
#: So many searches that are cut short are tried again at once.
QUICK_RETRIES = 2
REST_AFTER_A_FAILURE = timedelta(hours=1)
_SECONDS = 30

_visitors = analysis.Semaphore(2)


def stock_source(number: int) -> str:
    return f"stock-{stock.EDITION}-{number}"


def load_stock() -> None:
    """Call before choosing a puzzle. It costs one query after the first time."""
    if PuzzleSource.objects.filter(pk=stock_source(0)).exists():
        return
    games = {stock_source(number): game for number, game in enumerate(stock.read())}
    sources = [PuzzleSource(id=name, replay=game["replay"]) for name, game in games.items()]
    puzzles = [
        _row(name, game["replay"]["variant"], found)
        for name, game in games.items()
        for found in game["puzzles"]
    ]
    with transaction.atomic():
        PuzzleSource.objects.bulk_create(sources, ignore_conflicts=True)
        Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


def mine_pending(limit: int) -> int:
    """Search up to `limit` public games. Returns how many were tried."""
    rested = Game.objects.filter(finished_at__lt=timezone.now() - REST_AFTER_A_GAME, private=False)
    latest = rested.order_by("-finished_at").values_list("pk", flat=True)[:LATEST_GAMES]
    searched = 0
    with suppress(Refusal):
        for game_id in _due(list(latest), limit):
            mine(game_id)
            searched += 1
    return searched


def mine_own(user: User, limit: int) -> int:
    """Search up to `limit` of someone's latest games now. Returns how many are left."""
    results = Result.objects.filter(user=user).order_by("-finished_at")
    latest = list(results.values_list("game", flat=True)[:LATEST_OWN_GAMES])
    with suppress(Refusal), _visitors.take():
        for game_id in _due(latest, limit):
            mine(game_id)
    return _not_searched(latest).count()


def mine(game_id: str) -> None:
    """Safe to run twice. Refuses a game that is not over, and when the workers are busy."""
    record = record_of(game_id)
    shared, seats = _may_be_shared(record.game), record.game.results.all()
    own_moves = {seat.user_id: _moves_made(record, seat.seat) for seat in seats if seat.user_id}
    replay, mistakes = record.replay, {}
    try:
        found = analysis.compute(_SECONDS, find_puzzles, replay, PUZZLES_A_GAME) if shared else []
        for user_id, positions in own_moves.items():
            mistakes[user_id] = analysis.compute(_SECONDS, find_mistakes, replay, positions)
    except Refusal:
        raise
    except analysis.CUT_SHORT as error:
        logger.warning("The search of game %s for puzzles was cut short: %r", game_id, error)
        _put_off(game_id, QUICK_RETRIES)
        return
    except Exception:
        logger.exception("Game %s could not be searched for puzzles.", game_id)
        _put_off(game_id, 0)
        return
    with transaction.atomic():
        is_new = PuzzleSource.objects.get_or_create(id=game_id, game_id=game_id)[1]
        failed_before = PuzzleSource.objects.filter(pk=game_id, retry_at__isnull=False)
        if is_new or failed_before.update(retry_at=None):
            # Read again, as a guest may have logged in or an account gone in the meantime.
            people = Result.objects.filter(game=game_id, user__is_deleted=False)
            owners = dict(people.values_list("seat", "user"))
            variant = record.game.variant
            rows = [_row(game_id, variant, each) for each in found]
            for each in (each for own in mistakes.values() for each in own):
                if owner := owners.get(each["solutions"][0]["seat"]):
                    # Most are never opened, and their answers would triple a game's size on disk.
                    bare = each | {"solutions": [], "proofs": []}
                    rows.append(_row(game_id, variant, bare, owner))
            Puzzle.objects.bulk_create(rows)


@transaction.atomic
def _put_off(game_id: str, quick_retries: int) -> None:
    """A game that keeps failing waits longer each time, or it would hold up all behind it."""
    now = timezone.now()
    source, _ = PuzzleSource.objects.select_for_update().get_or_create(
        id=game_id, game_id=game_id, defaults={"retry_at": now}
    )
    if source.retry_at:  # Or else another process has searched it meanwhile.
        source.failures += 1
        source.retry_at = now + REST_AFTER_A_FAILURE * max(0, source.failures - quick_retries) ** 2
        source.save()


def _not_searched(game_ids: list[str]) -> QuerySet[Game]:
    games = Game.objects.filter(pk__in=game_ids, table__rules_version__lte=RULES_VERSION)
    return games.filter(puzzle_source=None) | games.filter(puzzle_source__retry_at__isnull=False)


def _due(game_ids: list[str], limit: int) -> list[str]:
    games = _not_searched(game_ids).exclude(puzzle_source__retry_at__gt=timezone.now())
    return list(games.order_by("-finished_at").values_list("pk", flat=True)[:limit])


def _may_be_shared(game: Game) -> bool:
    """A club can turn private later, and a practice game may copy the cards of a private one."""
    if game.private or game.table.practice or game.ending == Ending.ABANDONED:
        return False
    return not Game.objects.filter(pk=game.pk, table__of_club__isnull=False).exists()


def _moves_made(record: StoredGame, seat: int) -> set[int]:
    """The positions from which the person in this seat chose the move themselves."""
    log = enumerate(record.log)
    return {at for at, move in log if move.data["seat"] == seat and move.made_by == MadeBy.PERSON}


def _row(source_id: str, variant: str, found: Found, owner_id: int | None = None) -> Puzzle:
    """Its id is the same in every process, and does not name the game, whose replay tells all."""
    key = f"{source_id} {found['position']} {found['kind']} {owner_id}"
    puzzle_id = hashlib.sha256(key.encode()).hexdigest()[:12]
    return Puzzle(id=puzzle_id, source_id=source_id, owner_id=owner_id, variant=variant, **found)
