"""What an answer changes: the two ratings, the daily streak, and progress in the course."""

from datetime import date, timedelta
from typing import Annotated, TypedDict

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games import elo
from games.models import DailyPuzzle, DailyResult, LessonStep, Puzzle, PuzzleAttempt, Solver
from games.puzzles import course
from games.puzzles.choosing import today

#: A day's puzzle that was opened before midnight still counts for this long after it.
GRACE = timedelta(minutes=15)
BOARD_ROWS = 100
_DAY = timedelta(days=1)


class PuzzleRatingChange(TypedDict):
    before: int
    after: int


class DailyStanding(TypedDict):
    day: Annotated[str, "As 2026-12-25. In UTC, unless a browser has given its time zone."]
    correct: Annotated[bool | None, "Your first answer on that day; null until you give it."]
    streak: Annotated[int, "Days in a row on which your first answer was right."]


@transaction.atomic
def record(user: User, puzzle: Puzzle, correct: bool) -> PuzzleRatingChange | None:
    """Returns nothing unless the answer was rated: the first, to a puzzle that is open to all."""
    if puzzle.pk in course.STEPS:
        if correct:
            LessonStep.objects.get_or_create(user=user, step=puzzle.pk)
        return None
    # The solver's lock puts two answers at once in order. It is always taken before a puzzle's.
    solver, _ = Solver.objects.select_for_update().get_or_create(user=user)
    if day := day_of(puzzle):
        DailyResult.objects.get_or_create(user=user, day=day, defaults={"correct": correct})
    attempt, first = PuzzleAttempt.objects.get_or_create(
        user=user, puzzle=puzzle, defaults={"correct": correct}
    )
    if not first or puzzle.owner_id:
        return None
    puzzle = Puzzle.objects.select_for_update().get(pk=puzzle.pk)
    entrants = [
        elo.Entrant(solver.rating, solver.attempts, side=0, score=correct),
        elo.Entrant(puzzle.rating, puzzle.attempts, side=1, score=not correct),
    ]
    for_solver, for_puzzle = elo.rate(entrants, teams=False)
    before, attempt.change = solver.rating, for_solver.change
    attempt.save(update_fields=["change"])
    solver.rating += for_solver.change
    solver.attempts += 1
    solver.solved += correct
    solver.save()
    if not user.is_bot:  # What a program finds easy says nothing of people.
        puzzle.rating += for_puzzle.change
        puzzle.attempts += 1
        puzzle.save(update_fields=["rating", "attempts"])
    return PuzzleRatingChange(before=round(before), after=round(solver.rating))


def day_of(puzzle: Puzzle) -> date | None:
    """The day for which an answer to it counts just now."""
    days = DailyPuzzle.objects.filter(puzzle=puzzle.pk, day__in={today(), today(GRACE)})
    return days.values_list("day", flat=True).last()


def standing(user: User | None, day: date) -> DailyStanding:
    """A streak stands until the day's puzzle is failed, or the day has gone by."""
    answers = PuzzleAttempt.objects.filter(user=user, puzzle__days=OuterRef("day"))
    rows = DailyResult.objects.filter(user=user, day__lte=day)
    rows = rows.annotate(at=Subquery(answers.values("at")))
    found = list(rows.values_list("day", "correct", "at")) if user else []
    results = {its_day: correct for its_day, correct, _ in found}
    # To move east is to skip a date. They did solve a puzzle on it, by their clock of today.
    skipped = {
        its_day + _DAY
        for its_day, _, at in found
        if at and timezone.localdate(at) == its_day + _DAY
    }
    last, streak = day if day in results else day - _DAY, 0
    while results.get(last, last in skipped):
        last, streak = last - _DAY, streak + (last in results)
    return DailyStanding(day=day.isoformat(), correct=results.get(day), streak=streak)


def leaders() -> tuple[list[Solver], list[Solver]]:
    """The best of those who have a rank, and then of those who are still provisional."""
    best = _listed().select_related("user").order_by("-rating", "pk")
    ranked = list(best.filter(attempts__gte=elo.PROVISIONAL_GAMES)[:BOARD_ROWS])
    provisional = best.filter(attempts__lt=elo.PROVISIONAL_GAMES)[: BOARD_ROWS - len(ranked)]
    return ranked, list(provisional)


def rank_of(solver: Solver) -> int | None:
    ranked = _listed().filter(attempts__gte=elo.PROVISIONAL_GAMES)
    if not ranked.filter(pk=solver.pk).exists():
        return None
    ahead = ranked.filter(rating__gte=solver.rating)
    return ahead.exclude(rating=solver.rating, pk__gt=solver.pk).count()


def _listed() -> QuerySet[Solver]:
    people = Solver.objects.filter(user__is_active=True, user__is_guest=False, user__is_bot=False)
    return people.filter(attempts__gt=0)
