"""Working out a stored puzzle again: when the judge has changed, or a mistake is first opened.

Its id, its rating and the answers given to it stay.
"""

import logging
from contextlib import suppress

from django.db.models import Q

from games import engine
from games.common import analysis
from games.common.refusals import Refusal
from games.models import Puzzle
from games.puzzles.finding import find_again
from games.replays.replays import record_of

logger = logging.getLogger(__name__)

_SECONDS = 30
_visitors = analysis.Semaphore(2)


def remake_pending(limit: int) -> int:
    """Returns how many were dealt with."""
    outdated = Puzzle.objects.filter(theme=Puzzle.OUTDATED).select_related("source")
    readable = Q(source__game=None) | Q(
        source__game__table__rules_version__lte=engine.RULES_VERSION
    )
    made = 0
    with suppress(Refusal):
        for puzzle in outdated.filter(readable)[:limit]:
            _remake(puzzle)
            made += 1
    return made


def up_to_date(puzzle: Puzzle | None) -> Puzzle | None:
    """For one that somebody has come for. None if it is withdrawn. Refuses when busy."""
    if puzzle is None or puzzle.theme == Puzzle.WITHDRAWN:
        return None
    if puzzle.theme == Puzzle.OUTDATED or not puzzle.solutions:
        with _visitors.take():
            _remake(puzzle)
    return None if puzzle.theme == Puzzle.WITHDRAWN else puzzle


def _remake(puzzle: Puzzle) -> None:
    source = puzzle.source
    if source.game_id:
        replay = record_of(source.game_id).replay
    else:
        replay = engine.replay_from_json(source.replay)
    task = replay, puzzle.position, puzzle.kind, bool(puzzle.owner_id)
    try:
        found = analysis.compute(_SECONDS, find_again, *task)
    except analysis.CUT_SHORT:
        raise Refusal(*analysis.BUSY) from None
    except Refusal:
        raise
    except Exception:
        logger.exception("Puzzle %s could not be made again.", puzzle.pk)
        found = None
    changes = {**(found or {"theme": Puzzle.WITHDRAWN}), "variant": replay.rules.variant.name}
    changes.pop("rating", None)
    Puzzle.objects.filter(pk=puzzle.pk).update(**changes)
    puzzle.refresh_from_db(fields=changes)
