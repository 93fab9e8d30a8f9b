"""What an answer changes: the ratings of solver and puzzle, and the daily streak."""

from datetime import date, timedelta
from typing import Annotated, TypedDict

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games import elo
from games.models import DailyPuzzle, DailyResult, Puzzle, PuzzleAttempt, Solver
from games.puzzles.choosing import LESSON, today

#: A day's puzzle that was opened before midnight still counts for this long after it.
GRACE = timedelta(minutes=15)
BOARD_ROWS = 100


class PuzzleRatingChange(TypedDict):
    before: int
    after: int


class DailyStanding(TypedDict):
    day: Annotated[str, "In UTC, as 2026-12-25."]
    correct: Annotated[bool | None, "Your first answer on that day; null until you give it."]
    streak: Annotated[int, "Days in a row on which your first answer was right."]


@transaction.atomic
def record(user: User, puzzle: Puzzle, correct: bool) -> PuzzleRatingChange | None:
    """Returns nothing unless the answer was rated: the first, to a puzzle that is open to all."""
    if puzzle.pk in LESSON:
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
    rows = DailyResult.objects.filter(user=user, day__lte=day)
    results = dict(rows.values_list("day", "correct")) if user else {}
    last, streak = day if day in results else day - timedelta(days=1), 0
    while results.get(last - timedelta(days=streak)):
        streak += 1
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
