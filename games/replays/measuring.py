"""Storing the figures that the archive sorts by, for games that have none.

A game gets them as it ends. These are games from before that, and those whose ratings have been
counted again.
"""

import logging

from django.db import transaction

from games.common.locks import lock_ratings
from games.engine import RULES_VERSION, EngineError
from games.models import Game
from games.replays import archive
from games.replays.replays import StoredGame, records_of
from games.tables.outcome import shapes

logger = logging.getLogger(__name__)


def measure_pending(limit: int = 50) -> int:
    """The newest first. Returns how many it measured."""
    due = Game.objects.filter(leads__isnull=True, table__rules_version__lte=RULES_VERSION)
    ids = list(due.order_by("-finished_at").values_list("pk", flat=True)[:limit])
    if not ids:
        return 0
    measured = {record.game.pk: _shape(record) for record in records_of(archive.games_of(ids))}
    with transaction.atomic():
        lock_ratings()  # Or a recount could come between reading a rating and storing it.
        for game in archive.games_of(ids):
            rating = archive.average(archive.ratings_in(game))
            Game.objects.filter(pk=game.pk).update(**measured[game.pk], rating=rating)
    return len(ids)


def _shape(record: StoredGame) -> shapes.Shape:
    game = record.game
    try:
        events = [event for step in record.replay.steps() for event in step.events]
        return shapes.shape_of(record.replay.rules, events, game.ending, game.seats)
    except (EngineError, ValueError) as error:
        logger.warning("Game %s cannot be played through, so has no shape: %r", game.pk, error)
        return shapes.Shape(leads=[], closeness=0, comeback=0)
