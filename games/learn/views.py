"""The course's pages. Its steps are played on a puzzle's page."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.pages import viewer
from games.engine import VARIANTS
from games.learn import progress
from games.puzzles import choosing, course


@never_cache
@require_safe
def paths(request: HttpRequest) -> HttpResponse:
    done = progress.steps_done(viewer(request))
    context = {"paths": {name: progress.of_path(each, done) for name, each in course.PATHS.items()}}
    return render(request, "learn/paths.html", context)


@never_cache
@require_safe
def lesson_page(request: HttpRequest, slug: str) -> HttpResponse:
    if (lesson := course.LESSONS.get(slug)) is None:
        raise Http404
    family, done = VARIANTS[lesson.variant].family, progress.steps_done(viewer(request))
    its_path = course.PATHS[family]
    number = its_path.lessons.index(lesson) + 1
    context = {
        "lesson": lesson,
        "family": family,
        "path": its_path,
        "number": number,
        "progress": progress.of_lesson(lesson, done),
        "steps": [(name, step, name in done) for name, step in lesson.steps.items()],
        "next_lesson": next(iter(its_path.lessons[number:]), None),
        "more_drills": lesson.theme and _drills(lesson.variant, lesson.theme),
        "game": VARIANTS[its_path.variant],
    }
    return render(request, "learn/lesson.html", context)


@require_safe
def for_a_theme(request: HttpRequest, variant: str, theme: str, *, drills: bool) -> HttpResponse:
    """Where a review or a player's page sends someone with a lapse."""
    lesson = course.lesson_for(variant, theme) if variant in VARIANTS else None
    if lesson is None:
        raise Http404
    if not drills:
        return redirect("lesson", lesson.slug)
    return redirect(
        _drills(variant if choosing.is_offered(variant, theme) else lesson.variant, theme)
    )


def _drills(variant: str, theme: str) -> str:
    return f"{reverse('puzzle-run')}?{urlencode({'variant': variant, 'theme': theme})}"


urlpatterns = [
    path("learn/", paths, name="learn"),
    path("learn/<slug:slug>/", lesson_page, name="lesson"),
    path("learn/<slug:variant>/<slug:theme>/", for_a_theme, {"drills": False}, name="theme-lesson"),
    path(
        "learn/<slug:variant>/<slug:theme>/drills/",
        for_a_theme,
        {"drills": True},
        name="theme-drills",
    ),
]
