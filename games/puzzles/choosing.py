"""Which puzzle someone gets, and which they may see at all."""

from datetime import date, timedelta
from random import Random

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.elo import START
from games.engine import replay_to_json
from games.engine.messages import gettext as _
from games.models import DailyPuzzle, Puzzle, PuzzleAttempt, PuzzleSource, Solver
from games.puzzles import course, mining, remaking, stock
from games.puzzles.solving import CLAIM, LIKELY_ASK, SAFE_ASK, SURE_CARD

NO_SUCH_PUZZLE = Reason("not_found", _("There is no such puzzle. Check the link."), 404)
WITHDRAWN = Reason("not_found", _("That puzzle has been withdrawn. Try another."), 404)
NONE_OFFERED = Reason("invalid", _("There are no puzzles of that theme for that game."), 400)

#: By game, the themes of which the stock alone has enough.
OFFERED = {variant: themes for variant, (_seats, themes) in stock.WANTED.items()}
#: From Monday.
DAILY_KINDS = (SURE_CARD, CLAIM, LIKELY_ASK, CLAIM, SURE_CARD, CLAIM, SAFE_ASK)
EASIEST_DAILY = 1250
#: The run aims below the solver's rating, so that most answers are right.
AIM = (-300, 100)
_NOT_READY = (Puzzle.OUTDATED, Puzzle.WITHDRAWN)
#: A day's puzzle is somebody's today for this long on either side of anyone else's.
_ROUND_THE_WORLD = timedelta(days=2)


def today(ago: timedelta = timedelta()) -> date:
    """In the solver's own time zone, if their browser has given it."""
    return timezone.localdate(timezone.now() - ago)


def _open_to(viewer: User | None) -> QuerySet[Puzzle]:
    public = Q(source__game=None) | Q(source__game__private=False)
    allowed = public & Q(owner=None)
    if viewer:
        allowed |= Q(owner=viewer)
    return Puzzle.objects.filter(allowed).select_related("source")


def shared() -> QuerySet[Puzzle]:
    return _open_to(None).exclude(theme__in=_NOT_READY)


def puzzle_for(viewer: User | None, puzzle_id: str) -> Puzzle:
    """Someone else's mistake is refused just as a puzzle that does not exist."""
    if step := course.STEPS.get(puzzle_id):
        replay, found = step.make()
        source = PuzzleSource(replay=replay_to_json(replay))
        return Puzzle(id=puzzle_id, source=source, variant=replay.rules.variant.name, **found)
    stored = _open_to(viewer).filter(pk=puzzle_id).first()
    if (puzzle := remaking.up_to_date(stored)) is None:
        raise Refusal(*(WITHDRAWN if stored else NO_SUCH_PUZZLE))
    return puzzle


def mistakes_of(user: User) -> QuerySet[Puzzle]:
    own = Puzzle.objects.filter(owner=user).exclude(theme__in=_NOT_READY)
    return own.select_related("source__game").order_by("-source__game__finished_at", "position")


def daily(day: date) -> Puzzle:
    if chosen := remaking.up_to_date(_open_to(None).filter(days=day).first()):
        return chosen
    mining.load_stock()
    fresh = shared().filter(days=None).order_by("attempts", "pk")
    fitting = fresh.filter(kind=DAILY_KINDS[day.weekday()], rating__gte=EASIEST_DAILY)
    puzzle = fitting.first() or fresh.first() or _any(shared(), Random(day.toordinal()))
    # It may have been withdrawn since it was chosen, or its game made private.
    gone = Q(puzzle__source__game__private=True) | Q(puzzle__theme=Puzzle.WITHDRAWN)
    DailyPuzzle.objects.filter(gone, day=day).delete()
    return DailyPuzzle.objects.get_or_create(day=day, defaults={"puzzle": puzzle})[0].puzzle


def is_offered(variant: str, theme: str) -> bool:
    """Either may be empty, for any."""
    games = [OFFERED.get(variant, ())] if variant else OFFERED.values()
    return any(theme in themes if theme else themes for themes in games)


def next_for(viewer: User | None, variant: str = "", theme: str = "") -> Puzzle:
    """One that they have not answered, near their rating. Asking again does not skip it."""
    if not is_offered(variant, theme):
        raise Refusal(*NONE_OFFERED)
    mining.load_stock()
    solver = Solver.objects.filter(user=viewer).first() if viewer else None
    random = Random(f"{viewer.pk} {solver.attempts if solver else 0}") if viewer else Random()
    aim = (solver.rating if solver else START) + random.uniform(*AIM)
    wanted = {name: value for name, value in (("variant", variant), ("theme", theme)) if value}
    daily(day := today())
    near = DailyPuzzle.objects.filter(day__gte=day - _ROUND_THE_WORLD).values("puzzle")
    fitting = shared().filter(**wanted)
    unseen = fitting.exclude(pk__in=near)
    if viewer:
        answers = PuzzleAttempt.objects.filter(user=viewer, puzzle=OuterRef("pk"))
        unseen = unseen.filter(~Exists(answers))
    above = unseen.filter(rating__gte=aim).order_by("rating", "pk").first()
    below = unseen.filter(rating__lt=aim).order_by("-rating", "pk").first()
    nearest = min(filter(None, (above, below)), key=lambda p: abs(p.rating - aim), default=None)
    if nearest and wanted and not viewer:  # A visitor would get the same few again and again.
        return _any(unseen, random)
    return nearest or _any(fitting, Random())


def _any(puzzles: QuerySet[Puzzle], random: Random) -> Puzzle:
    return puzzles.order_by("pk")[random.randrange(puzzles.count())]
