"""Which puzzle someone gets, and which they may see at all."""

from datetime import UTC, date, timedelta
from random import Random

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.elo import START
from games.engine import replay_to_json
from games.engine.messages import gettext as _
from games.models import DailyPuzzle, Puzzle, PuzzleAttempt, PuzzleSource, Solver
from games.puzzles import lesson, mining
from games.puzzles.solving import CLAIM, SAFE_ASK, SURE_CARD

NO_SUCH_PUZZLE = Reason("not_found", _("There is no such puzzle. Check the link."), 404)

LESSON = {f"lesson-{number}": chapter for number, chapter in enumerate(lesson.CHAPTERS, 1)}
#: From Monday.
DAILY_KINDS = (SURE_CARD, CLAIM, SURE_CARD, CLAIM, SURE_CARD, CLAIM, SAFE_ASK)
EASIEST_DAILY = 1250
#: The run aims below the solver's rating, so that most answers are right.
AIM = (-300, 100)


def today(ago: timedelta = timedelta()) -> date:
    """In UTC, so that people who share a result are speaking of the same puzzle."""
    return (timezone.now() - ago).astimezone(UTC).date()


def shared() -> QuerySet[Puzzle]:
    public = Q(source__game=None) | Q(source__game__private=False)
    return Puzzle.objects.filter(public, owner=None).select_related("source")


def puzzle_for(viewer: User | None, puzzle_id: str) -> Puzzle:
    """Someone else's mistake is refused just as a puzzle that does not exist."""
    if chapter := LESSON.get(puzzle_id):
        source = PuzzleSource(replay=replay_to_json(lesson.GAME))
        return Puzzle(id=puzzle_id, source=source, **lesson.puzzle_of(chapter))
    puzzle = shared().filter(pk=puzzle_id).first()
    if puzzle is None and viewer:
        puzzle = mistakes_of(viewer).filter(pk=puzzle_id).first()
    if puzzle is None:
        raise Refusal(*NO_SUCH_PUZZLE)
    return puzzle


def mistakes_of(user: User) -> QuerySet[Puzzle]:
    own = Puzzle.objects.filter(owner=user).select_related("source__game")
    return own.order_by("-source__game__finished_at", "position")


def daily(day: date) -> Puzzle:
    if chosen := shared().filter(days=day).first():
        return chosen
    mining.load_stock()
    fresh = shared().filter(days=None).order_by("attempts", "pk")
    fitting = fresh.filter(kind=DAILY_KINDS[day.weekday()], rating__gte=EASIEST_DAILY)
    puzzle = fitting.first() or fresh.first() or _any(Random(day.toordinal()))
    # Its game may have been made private since it was chosen.
    DailyPuzzle.objects.filter(day=day, puzzle__source__game__private=True).delete()
    return DailyPuzzle.objects.get_or_create(day=day, defaults={"puzzle": puzzle})[0].puzzle


def next_for(viewer: User | None) -> Puzzle:
    """One that they have not answered, near their rating. Asking again does not skip it."""
    mining.load_stock()
    solver = Solver.objects.filter(user=viewer).first() if viewer else None
    random = Random(f"{viewer.pk} {solver.attempts if solver else 0}") if viewer else Random()
    aim = (solver.rating if solver else START) + random.uniform(*AIM)
    unseen = shared().exclude(pk=daily(today()).pk)
    if viewer:
        answers = PuzzleAttempt.objects.filter(user=viewer, puzzle=OuterRef("pk"))
        unseen = unseen.filter(~Exists(answers))
    above = unseen.filter(rating__gte=aim).order_by("rating", "pk").first()
    below = unseen.filter(rating__lt=aim).order_by("-rating", "pk").first()
    nearest = min(filter(None, (above, below)), key=lambda p: abs(p.rating - aim), default=None)
    return nearest or _any(Random())


def _any(random: Random) -> Puzzle:
    return shared().order_by("pk")[random.randrange(shared().count())]
