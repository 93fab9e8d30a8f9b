"""Which games may be featured, and which of them is the best to watch."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.engine import RULES_VERSION
from games.models import Game, History, Result, Seat, Status, Table
from games.tables.outcome import shapes
from games.tables.presence.attendance import players_present

LONGEST_LULL = timedelta(seconds=60)
DAY = timedelta(hours=24)
MOST_COMPARED = 100  # The latest, so that a busy site costs no more than a quiet one.


def may_show(table_id: str) -> bool:
    """Whether it is in play or over. This is asked again before anything of it is sent."""
    return _showable().filter(pk=table_id).exists()


def is_lively(table_id: str) -> bool:
    return _lively().filter(pk=table_id).exists()


def best_live_table() -> str | None:
    """The one with the most people, then a rated one, then the one with the most still to come."""
    tables = _lively().order_by("-created_at").values_list("pk", "unrated_reason")
    rated = {pk: not reason for pk, reason in tables[:MOST_COMPARED]}
    people = dict.fromkeys(rated, 0)
    playing = Seat.objects.filter(table__in=rated, user__is_bot=False, stand_in=False)
    for table_id in playing.filter(resigned=False).values_list("table", flat=True):
        people[table_id] += 1
    return max(rated, key=lambda pk: (people[pk], rated[pk]), default=None)


def best_of_the_day() -> str | None:
    """Of the games played out: one between people, then the closest, then the latest."""
    games = Game.objects.filter(
        Exists(_showable().filter(pk=OuterRef("pk"))),
        finished_at__gt=timezone.now() - DAY,
        ending__in=shapes.PLAYED_OUT,
        private=False,
        bots_only=False,
        assisted=False,
    )
    ids = list(games.order_by("-finished_at").values_list("pk", flat=True)[:MOST_COMPARED])
    scores: dict[str, dict[int, int]] = defaultdict(dict)
    people = dict.fromkeys(ids, 0)
    results = Result.objects.filter(game__in=ids)
    for pk, side, score, level in results.values_list("game", "side", "score", "bot_level"):
        scores[pk][side] = score
        people[pk] += not level

    def merit(pk: str) -> tuple[bool, int]:
        return people[pk] > 1, shapes.closeness(scores[pk].values())

    return max(ids, key=merit, default=None)


def _showable() -> QuerySet[Table]:
    """A private club's tables are private. Banned and deleted accounts are not active."""
    unwelcome = Seat.objects.filter(table=OuterRef("pk"), user__is_active=False)
    voided = Game.objects.filter(pk=OuterRef("pk"), voided=True)
    return Table.objects.filter(
        ~Exists(unwelcome),
        ~Exists(voided),
        private=False,
        little_ones=False,
        practice=False,
        rules_version__lte=RULES_VERSION,
    )


def _lively() -> QuerySet[Table]:
    """A table that tests memory is left out, as its players could pause an ask on another page."""
    return _showable().filter(
        ~Exists(Seat.objects.filter(table=OuterRef("pk"), user__shows_online=False)),
        Exists(players_present().filter(table=OuterRef("pk"), user__is_bot=False)),
        status=Status.PLAYING,
        by_days=False,
        paused_at=None,
        history=History.FULL,
        moved_at__gt=timezone.now() - LONGEST_LULL,
    )
