"""The puzzles' pages. A puzzle's page comes with the puzzle, and answers it over REST."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import sign_in_guest
from accounts.models import User
from accounts.resending.policies import idempotent
from games import elo
from games.common.pages import refusing, viewer
from games.common.refusals import Refusal
from games.common.wording import all_translated
from games.engine import VARIANTS
from games.models import Puzzle, PuzzleAttempt, Solver
from games.puzzles import choosing, course, mining, presenting, scoring, wording
from games.review.themes import THEMES

MISTAKES_LISTED = 50
_GAMES_A_VISIT = 3


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    context: dict[str, object] = {
        "daily": scoring.standing(user, choosing.today()),
        "solver": _solver(user),
    }
    context["offered"] = [
        (variant, [(name, THEMES[name].title) for name in choosing.OFFERED[variant.name]])
        for variant in sorted(VARIANTS.values(), key=lambda each: not each.headline)
    ]
    return render(request, "puzzles/home.html", context)


@never_cache
@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return _solving(request, lambda: choosing.daily(choosing.today()))


@never_cache
@require_safe
def run(request: HttpRequest) -> HttpResponse:
    return _solving(request, lambda: choosing.next_for(viewer(request), **_wanted(request)))


@never_cache
@require_safe
def one_puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return _solving(request, lambda: choosing.puzzle_for(viewer(request), puzzle_id))


@idempotent
@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """Sent before a visitor's first answer, so that the streak and the rating are kept."""
    try:
        sign_in_guest(request)
    except ValidationError as error:
        return refusing(HttpResponse(), error)
    return HttpResponse(status=204)


@never_cache
@require_safe
def mistakes(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if user := viewer(request):
        context["games_left"] = mining.mine_own(user, _GAMES_A_VISIT)
        answers = PuzzleAttempt.objects.filter(user=user, puzzle=OuterRef("pk"))
        own = choosing.mistakes_of(user).annotate(correct=Subquery(answers.values("correct")))
        context["rows"] = [
            (puzzle, wording.TITLES[puzzle.kind], VARIANTS[puzzle.variant])
            for puzzle in own[:MISTAKES_LISTED]
        ]
    return render(request, "puzzles/mistakes.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    solver = _solver(viewer(request))
    ranked, provisional = scoring.leaders()
    context = {
        "rows": [*enumerate(ranked, 1), *((None, each) for each in provisional)],
        "solver": solver,
        "rank": solver and scoring.rank_of(solver),
        "needed": elo.PROVISIONAL_GAMES,
    }
    return render(request, "puzzles/leaderboard.html", context)


def _solver(user: User | None) -> Solver | None:
    return Solver.objects.filter(user=user, attempts__gt=0).first() if user else None


def _wanted(request: HttpRequest) -> dict[str, str]:
    """The game and the theme that a run keeps to."""
    return {name: request.GET[name] for name in ("variant", "theme") if request.GET.get(name)}


def _solving(request: HttpRequest, choose: Callable[[], Puzzle]) -> HttpResponse:
    try:
        puzzle = choose()
    except Refusal as refusal:
        if refusal.message == choosing.NO_SUCH_PUZZLE.detail:
            raise Http404(refusal.detail) from None
        messages.error(request, refusal.detail)
        return redirect("puzzles")
    posed = all_translated(presenting.pose(puzzle, viewer(request)))
    query = f"?{urlencode(wanted)}" if (wanted := _wanted(request)) else ""
    context = {
        "puzzle": posed,
        "view": posed["view"],
        "answered": all_translated(presenting.earlier_reply(puzzle, viewer(request))),
        "to_watch": len(posed["stretch"]) - 1,
        "own": bool(puzzle.owner_id),
        "query": query,
        "onward": reverse("puzzle-mistakes") if puzzle.owner_id else reverse("puzzle-run") + query,
    }
    return render(request, "puzzles/puzzle.html", context | _in_lesson(puzzle.pk))


def _in_lesson(step_id: str) -> dict[str, object]:
    if (lesson := course.LESSON_OF.get(step_id)) is None:
        return {}
    steps = list(lesson.steps)
    later = steps[steps.index(step_id) + 1 :]
    return {
        "lesson": lesson,
        "step": len(steps) - len(later),
        "steps": len(steps),
        "onward": reverse("puzzle", args=later[:1]) if later else "",
    }


urlpatterns = [
    path("puzzles/", home, name="puzzles"),
    path("puzzles/daily/", daily, name="puzzle-daily"),
    path("puzzles/run/", run, name="puzzle-run"),
    path("puzzles/lesson/", one_puzzle, {"puzzle_id": "lesson-1"}, name="puzzle-lesson"),
    path("puzzles/mistakes/", mistakes, name="puzzle-mistakes"),
    path("puzzles/leaderboard/", leaderboard, name="puzzle-leaderboard"),
    path("puzzles/guest/", become_guest, name="puzzle-guest"),
    path("puzzles/<slug:puzzle_id>/", one_puzzle, name="puzzle"),
]
