"""What a change to an account means for its puzzles."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.common.exports import ndjson, ndjson_files
from games.models import DailyResult, LessonStep, Puzzle, PuzzleAttempt, Solver


@receiver(signals.guest_logged_in)
@transaction.atomic
def hand_over_puzzles(guest_id: int, user_id: int, **_: object) -> None:
    """Where both have a rating, an answer or a day's result, the account's stands."""
    if not Solver.objects.filter(user=user_id, attempts__gt=0).exists():
        Solver.objects.filter(user=user_id).delete()
        Solver.objects.filter(user=guest_id).update(user=user_id)
    Puzzle.objects.filter(owner=guest_id).update(owner=user_id)
    answered = PuzzleAttempt.objects.filter(user=user_id).values("puzzle")
    PuzzleAttempt.objects.filter(user=guest_id).exclude(puzzle__in=answered).update(user=user_id)
    days = DailyResult.objects.filter(user=user_id).values("day")
    DailyResult.objects.filter(user=guest_id).exclude(day__in=days).update(user=user_id)
    steps = LessonStep.objects.filter(user=user_id).values("step")
    LessonStep.objects.filter(user=guest_id).exclude(step__in=steps).update(user=user_id)
    forget_solver(guest_id)


@receiver(signals.account_deleted)
def forget_solver(user_id: int, **_: object) -> None:
    Puzzle.objects.filter(owner=user_id).delete()
    for model in (PuzzleAttempt, DailyResult, LessonStep, Solver):
        model.objects.filter(user=user_id).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    rating = Solver.objects.filter(user=user).values("rating", "attempts", "solved")
    answers = PuzzleAttempt.objects.filter(user=user).values(
        "id", "puzzle", "correct", "change", "at"
    )
    days = DailyResult.objects.filter(user=user).values("id", "day", "correct")
    steps = LessonStep.objects.filter(user=user).values("id", "step", "at")
    mistakes = Puzzle.objects.filter(owner=user).values(
        "id", "kind", "theme", "position", "solutions", game=F("source__game")
    )
    return {
        "puzzle-rating.ndjson": ndjson(rating),
        **ndjson_files({"puzzle-answers": answers, "daily-puzzles": days, "lessons": steps}),
        "mistakes.ndjson": ndjson(mistakes),
    }
